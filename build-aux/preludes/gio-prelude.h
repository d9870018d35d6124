/* Precompiled, since reading it anew for each file would be half of the build. Sources still
 * include what they use: build-aux/lint reads them without the preludes. */
#include <gio/gio.h>
