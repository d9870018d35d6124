"""The types of OpenGL, GLX and EGL in plain C, so that the wrappers need none of their headers."""

import re

from commands import Command, Parameter

_TYPES = {
    "void": "void",
    "int8_t": "GLbyte",
    "uint8_t": "GLboolean GLubyte",
    "int16_t": "GLshort",
    "uint16_t": "GLushort GLhalfNV",
    "int32_t": "int GLint GLsizei GLfixed GLclampx Bool Status EGLint",
    "uint32_t": "GLenum GLuint GLbitfield GLhandleARB GLXVideoDeviceNV EGLBoolean EGLenum",
    "int64_t": "int64_t GLint64 GLint64EXT",
    "uint64_t": "GLuint64 GLuint64EXT EGLTime",
    "intptr_t": "GLintptr GLintptrARB GLsizeiptr GLsizeiptrARB GLvdpauSurfaceNV",
    "uintptr_t": "Colormap Font Pixmap Window GLXContextID GLXDrawable GLXPbuffer GLXPbufferSGIX "
    "GLXPixmap GLXVideoCaptureDeviceNV GLXVideoSourceSGIX GLXWindow EGLNativeWindowType",
    "float": "float GLfloat GLclampf",
    "double": "GLdouble GLclampd",
    "void *": "GLsync GLeglImageOES GLeglClientBufferEXT GLDEBUGPROC GLDEBUGPROCAMD GLDEBUGPROCARB "
    "GLDEBUGPROCKHR GLVULKANPROCNV GLXContext GLXFBConfig GLXFBConfigSGIX __GLXextFuncPtr "
    "EGLClientBuffer EGLConfig EGLContext EGLDisplay EGLImage EGLSurface EGLSync",
}
_PLAIN = {name: plain for plain, names in _TYPES.items() for name in names.split()}
_PLAIN |= {"unsigned int": "uint32_t", "unsigned long": "uintptr_t"}


def to_plain_c(declaration: str, name: str = "") -> str:
    """The type in the declaration of `name`. An unknown one stops the build."""
    if "*" in declaration or "[" in declaration:
        return "void *"
    return _PLAIN[declaration.removesuffix(name).removeprefix("const ").strip()]


# Debian has no registry of EGL. These are the functions that draw, wait or can take long; the
# others go straight to the driver. Names after a bar are extensions with the same signature.
_EGL = """
void *eglGetProcAddress (char *name)
EGLBoolean eglInitialize (EGLDisplay dpy, EGLint *major, EGLint *minor)
EGLBoolean eglTerminate (EGLDisplay dpy)
EGLBoolean eglChooseConfig (EGLDisplay dpy, EGLint *attributes, EGLConfig *configs, EGLint size,
    EGLint *count)
EGLContext eglCreateContext (EGLDisplay dpy, EGLConfig config, EGLContext share, EGLint *attributes)
EGLBoolean eglDestroyContext (EGLDisplay dpy, EGLContext ctx)
EGLContext eglGetCurrentContext ()
EGLSurface eglGetCurrentSurface (EGLint readdraw)
EGLBoolean eglGetConfigAttrib (EGLDisplay dpy, EGLConfig config, EGLint attribute, EGLint *value)
EGLBoolean eglMakeCurrent (EGLDisplay dpy, EGLSurface draw, EGLSurface read, EGLContext ctx)
EGLBoolean eglReleaseThread ()
EGLSurface eglCreateWindowSurface (EGLDisplay dpy, EGLConfig config, EGLNativeWindowType window,
    EGLint *attributes)
EGLSurface eglCreatePlatformWindowSurface|EXT (EGLDisplay dpy, EGLConfig config, void *window,
    void *attributes)
EGLSurface eglCreatePbufferSurface (EGLDisplay dpy, EGLConfig config, EGLint *attributes)
EGLBoolean eglDestroySurface (EGLDisplay dpy, EGLSurface surface)
EGLBoolean eglQuerySurface (EGLDisplay dpy, EGLSurface surface, EGLint attribute, EGLint *value)
EGLBoolean eglSwapInterval (EGLDisplay dpy, EGLint interval)
EGLBoolean eglSwapBuffers (EGLDisplay dpy, EGLSurface surface)
EGLBoolean eglSwapBuffersWithDamageKHR (EGLDisplay dpy, EGLSurface surface, EGLint *rects,
    EGLint n_rects)
EGLBoolean eglSwapBuffersWithDamageEXT (EGLDisplay dpy, EGLSurface surface, EGLint *rects,
    EGLint n_rects)
EGLBoolean eglWaitClient ()
EGLBoolean eglWaitGL ()
EGLBoolean eglWaitNative (EGLint engine)
EGLSync eglCreateSync|KHR (EGLDisplay dpy, EGLenum type, void *attributes)
EGLBoolean eglDestroySync|KHR (EGLDisplay dpy, EGLSync sync)
EGLint eglClientWaitSync|KHR (EGLDisplay dpy, EGLSync sync, EGLint flags, EGLTime timeout)
EGLint eglWaitSync|KHR (EGLDisplay dpy, EGLSync sync, EGLint flags)
EGLImage eglCreateImage|KHR (EGLDisplay dpy, EGLContext ctx, EGLenum target, EGLClientBuffer buffer,
    void *attributes)
EGLBoolean eglDestroyImage|KHR (EGLDisplay dpy, EGLImage image)
"""


def _parse_parameter(declaration: str) -> Parameter:
    type_name, name = re.findall(r"\w+", declaration)
    return Parameter(name, declaration.strip(), type_name, {})


EGL_COMMANDS = [
    Command(name + ending, result.strip(), tuple(map(_parse_parameter, re.findall("[^,]+", rest))))
    for result, name, vendor, rest in re.findall(r"(\w+ \*?)(\w+)\|?(\w*) \(([^)]*)\)", _EGL)
    for ending in {"", vendor}
]
