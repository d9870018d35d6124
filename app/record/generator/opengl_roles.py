"""What a function of OpenGL means to the recorder: an LsGlRole, and the details that it needs."""

import re

from commands import Command
from opengl_names import OBJECT_SPACES

_VENDOR = "(ARB|EXT|KHR|OES|NV|APPLE)?"
_READ_BIT = "1"
_WRITE_ONLY = "0x88b9"
_QUERY_RESULT = "0x8866"
# The older extensions end a text with a zero byte where its length is 0, and not negative.
_OLD_LENGTH = "{0} != 0 ? {0} : -1"
_RENDER = "0x1c00"
_SWAP_INTERVAL = "{2} == 0x20f1 || {2} == 0x20f3"
# The LsGlStateKind that a call concerns.
_IF_SCISSOR = "({0} == 0xc10 || {0} == 0xc11) * LS_GL_SCISSOR"
_IF_SCISSORS = "({0} == 0xc11) * (LS_GL_SCISSOR | LS_GL_SCISSOR_ARRAY)"
_IF_LODS = "(pname == 0x813a || pname == 0x813b) * LS_GL_LODS"
_IF_PUSHED = "(({0} & 0x82000) != 0) * LS_GL_SCISSOR | (({0} & 0x40000) != 0) * LS_GL_LODS"
_SAMPLING = r"(Tex|Texture|MultiTex|Sampler)ParameterI?u?[ifx]v?[A-Z]*"

# The first that matches holds. In details, {0} and so on are the parameters.
_ROLES: list[tuple[str, str, list[str]]] = [
    ("glBegin", "BEGIN_PRIMITIVE", []),
    ("glEnd", "END_PRIMITIVE", []),
    ("glNewList", "BEGIN_LIST", ["{1}"]),
    ("glEndList", "END_LIST", []),
    (r"glDrawBuffer\w*|glClear(Color|Depth|Stencil|Index|Accum)\w*", "PLAIN", []),
    (r"gl(Clear(Named)?(Tex|Buffer(Sub)?Data)|DrawVkImage)\w*", "WORK", []),
    (r"gl((Multi(Mode)?)?Draw|Rect|EvalMesh)\w*", "DRAW", []),
    (r"glDispatch\w*", "DISPATCH", []),
    ("glCallLists?", "CALL_LIST", []),
    (r"gl(Clear|Blit|CopyPixels|Bitmap|Accum)\w*", "FILL", []),
    (r"gl(Copy(Tex|Image|Buffer|NamedBuffer)|Generate\w*Mipmap)\w*", "WORK", []),
    (f"gl(Begin|Resume)TransformFeedback{_VENDOR}", "FEEDBACK", ["1"]),
    (f"gl(End|Pause)TransformFeedback{_VENDOR}", "FEEDBACK", ["0"]),
    ("glRenderMode", "FEEDBACK", ["{0} != " + _RENDER]),
    (r"glGet(Boolean|Integer|Float|Double|Fixed)\w*|glIsEnabled\w*", "GET_STATE", [_IF_SCISSOR]),
    (f"glGet{_SAMPLING}", "GET_STATE", [_IF_LODS]),
    ("glEnable|glDisable", "SET_STATE", [_IF_SCISSOR]),
    (f"gl(Enable|Disable)(i|Indexed){_VENDOR}", "SET_STATE", [_IF_SCISSORS]),
    ("glScissor", "SET_STATE", ["LS_GL_SCISSOR"]),
    (r"glScissor(Array|Indexed)\w*", "SET_STATE", ["LS_GL_SCISSOR | LS_GL_SCISSOR_ARRAY"]),
    (f"gl{_SAMPLING}", "SET_STATE", [_IF_LODS]),
    (r"glGet(Texture|TextureSampler|Image)Handle\w*", "SET_STATE", ["LS_GL_LODS | LS_GL_HANDLES"]),
    ("glPushAttrib", "SET_STATE", [_IF_PUSHED]),
    ("glPopAttrib", "SET_STATE", ["LS_GL_SCISSOR | LS_GL_LODS"]),
    (r"gl(Begin|End)Query\w*", "SET_STATE", ["LS_GL_QUERIES"]),
    ("glBindTexture(EXT)?", "BIND_TEXTURES", ["LS_GL_ACTIVE_UNIT", "1"]),
    ("glBindTextureUnit|glBindSampler", "BIND_TEXTURES", ["{0}", "1"]),
    ("glBindTextures|glBindSamplers", "BIND_TEXTURES", ["{0}", "{1}"]),
    ("glBindMultiTextureEXT", "BIND_TEXTURES", ["{0} - 0x84c0", "1"]),
    ("eglSwapInterval", "SWAP_INTERVAL", ["1", "0", "{1}", "(uintptr_t) {0}"]),
    ("glXSwapIntervalEXT", "SWAP_INTERVAL", ["1", "{1}"]),
    ("glX(Get)?SwapInterval(MESA|SGI)", "SWAP_INTERVAL", ["1", "0"]),
    ("glXQueryDrawable", "SWAP_INTERVAL", [_SWAP_INTERVAL, "{1}"]),
    ("eglDestroySurface|glXDestroyWindow", "DESTROY_SURFACE", ["(uintptr_t) {1}"]),
    ("glFlush|glFinish|glXWaitGL|eglWaitClient|eglWaitGL", "FLUSH", []),
    (r"glReadn?Pixels\w*|glGetn?(Compressed)?Tex(ture)?(Sub)?Image\w*", "READ_PIXELS", []),
    (f"(glFenceSync|eglCreateSync|glGet(Named)?BufferSubData){_VENDOR}", "MAY_FLUSH", ["1"]),
    (f"glMap(Named)?Buffer{_VENDOR}", "MAY_FLUSH", ["{1} != " + _WRITE_ONLY]),
    (f"glMap(Named)?BufferRange{_VENDOR}", "MAY_FLUSH", ["{3} & " + _READ_BIT]),
    (f"glGetQueryObjectu?i(64)?v{_VENDOR}", "MAY_FLUSH", ["{1} == " + _QUERY_RESULT]),
    (f"glBindFramebuffer{_VENDOR}", "BIND_FRAMEBUFFER", []),
    (r"(glX|egl)SwapBuffers\w*", "SWAP", ["(uintptr_t) {1}", "(uintptr_t) {0}"]),
    ("glXMakeCurrent", "MAKE_CURRENT", ["(uintptr_t) {0}", "(uintptr_t) {2}"]),
    (r"(glX|egl)Make(Context)?Current\w*", "MAKE_CURRENT", ["(uintptr_t) {0}", "(uintptr_t) {3}"]),
    ("eglReleaseThread", "MAKE_CURRENT", ["0", "0"]),
    (r"(glX|egl)Create(New)?Context\w*", "CREATE_CONTEXT", []),
    ("(glX|egl)DestroyContext", "DESTROY_CONTEXT", ["(uintptr_t) {0}", "(uintptr_t) {1}"]),
    ("eglTerminate", "DESTROY_CONTEXT", ["(uintptr_t) {0}", "0"]),
    (f"(glX|egl)GetProcAddress{_VENDOR}", "GET_ADDRESS", ["(uintptr_t) {0}"]),
    (f"glPushDebugGroup{_VENDOR}", "PUSH_GROUP", ["(uintptr_t) {3}", "{2}"]),
    ("glPushGroupMarkerEXT", "PUSH_GROUP", ["(uintptr_t) {1}", _OLD_LENGTH]),
    (f"glPop(DebugGroup|GroupMarker){_VENDOR}", "POP_GROUP", []),
    (f"glDebugMessageInsert{_VENDOR}", "MARK", ["(uintptr_t) {5}", "{4}"]),
    ("glInsertEventMarkerEXT|glStringMarkerGREMEDY", "MARK", ["(uintptr_t) {1}", _OLD_LENGTH]),
    (f"glObjectLabel{_VENDOR}", "LABEL_OBJECT", ["(uintptr_t) {3}", "{2}", "{0}", "{1}"]),
    ("glLabelObjectEXT", "LABEL_OBJECT", ["(uintptr_t) {3}", "{2} != 0 ? {2} : -1", "{0}", "{1}"]),
]
_PATTERNS = [(re.compile(pattern), role, details) for pattern, role, details in _ROLES]


def _find_deleted(command: Command) -> list[str]:
    """The details of glDeleteTextures (n, textures), glDeleteProgram (program) and the like."""
    if not re.fullmatch(f"glDelete[A-Z][a-z]+(Arrays|Pipelines|Feedbacks)?{_VENDOR}", command.name):
        return []
    last = command.parameters[-1]
    space = OBJECT_SPACES.get(last.attributes.get("class", ""))
    if space is not None and last.indirections == 1:
        return [f"'{space}'", command.parameters[0].name, f"(uintptr_t) {last.name}"]
    if space is not None and len(command.parameters) == 1:
        return [f"'{space}'", "1", f"(uintptr_t) &{last.name}"]
    return []


def find_role(command: Command) -> tuple[str, list[str]]:
    names = [parameter.name for parameter in command.parameters]
    for pattern, role, details in _PATTERNS:
        if pattern.fullmatch(command.name):
            return role, [detail.format(*names) for detail in details]
    deleted = _find_deleted(command)
    return "DELETE_OBJECTS" if deleted else "PLAIN", deleted
