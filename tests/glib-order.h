/* ThreadSanitizer cannot see how GLib orders threads: its locks are bare futexes, and its reference
 * counts are in code that was not instrumented. In a build with that sanitizer, glib-order.c stands
 * between a test and GLib and tells of each ordering that GLib promises, and of no other. So what
 * it leaves out causes a false report, and cannot hide a race. */
#pragma once

/* Calling it is what links the stand-ins, which then work from the program's start. */
void ls_test_link_glib_order (void);
