/* What calls do, by their names. */
#include <string.h>

#include "model/analysis/knowledge/call-names.h"
#include "tests/support.h"

static const struct Case
{
  const char *path;
  LsCallKind kind;
  const char *names;
} cases[] = {
  { "/call-kinds/present", LS_CALL_PRESENT,
    "vkQueuePresentKHR|eglSwapBuffersWithDamageKHR|IDXGISwapChain1::Present1|queueBuffer" },
  { "/call-kinds/acquire", LS_CALL_ACQUIRE,
    "vkAcquireNextImage2KHR|android::Surface::dequeueBuffer(ANativeWindowBuffer**, "
    "int*)|-[CAMetalLayer nextDrawable]" },
  { "/call-kinds/gpu-wait", LS_CALL_GPU_WAIT,
    "cudaStreamSynchronize_ptsz_v7000|cuCtxSynchronize_v2|cudaDeviceSynchronize_v3020|glFinish" },
  { "/call-kinds/readback", LS_CALL_READBACK,
    "cuMemcpyDtoH_v2_ptds|ID3D11DeviceContext::Map|IDirect3DSurface9_LockRect|glMapBufferARB" },
  { "/call-kinds/draw", LS_CALL_DRAW,
    "vkCmdDrawIndexedIndirect|glDrawArrays|ID3D12GraphicsCommandList::DrawInstanced|-["
    "MTLRenderCommandEncoder drawPrimitives:vertexStart:]" },
  { "/call-kinds/sleep", LS_CALL_SLEEP,
    "__GI___clock_nanosleep|clock_nanosleep@GLIBC_2.2.5|__x64_sys_nanosleep|Sleep|do_nanosleep."
    "isra.0" },
  { "/call-kinds/io", LS_CALL_IO, "__libc_read|__read_nocancel|ReadFile" },
  { "/call-kinds/look-alikes", LS_CALL_OTHER,
    "|_|(|NV|aten::select|read_config|read.csv|Map|Mutex::Lock|glDrawBuffers|vkMapMemory|"
    "cudaStreamWaitEvent|glWaitSync|PresentationLayer|ID3D11Device|sleepy|-[MTL" },
};

static void
test_kind (gconstpointer data)
{
  const struct Case *c = data;
  g_auto (GStrv) names = g_strsplit (c->names, "|", -1);

  for (char **name = names; *name != NULL; name++)
    if (ls_call_kind_of_name (*name) != c->kind)
      g_test_fail_printf ("%s is of kind %d", *name, ls_call_kind_of_name (*name));
}

/* Stripping must not hide a listed name, nor may two kinds claim one. */
static void
test_every_name (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (ls_call_names); i++)
    {
      g_auto (GStrv) names =
          g_strsplit (ls_call_names[i].functions ? ls_call_names[i].functions : "", " ", -1);

      for (char **name = names; *name != NULL && **name != '\0'; name++)
        if (ls_call_kind_of_name (g_strdelimit (*name, "*", '\0')) != ls_call_names[i].kind)
          g_test_fail_printf ("%s is not found", *name);
    }
}

static void
test_long_name (void)
{
  g_autofree char *name = g_strnfill (1000, 'x');

  g_assert_cmpint (ls_call_kind_of_name (name), ==, LS_CALL_OTHER);
  g_assert_cmpint (ls_call_kind_of_name (NULL), ==, LS_CALL_OTHER);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_kind);
  g_test_add_func ("/call-kinds/every-name", test_every_name);
  g_test_add_func ("/call-kinds/long-name", test_long_name);
  return g_test_run ();
}
