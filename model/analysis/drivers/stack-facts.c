#include "model/analysis/drivers/stack-facts.h"

#include "model/analysis/module-names.h"
#include "model/analysis/modules.h"
#include "model/base/api-names.h"

#define STACKS_PER_CHECK 4096

typedef struct
{
  guint8 kind; /* an LsModuleKind */
  guint8 is_known : 1;
  guint8 is_own : 1;
  guint8 is_kernel : 1;
  guint8 is_client : 1;
} Module;

typedef struct
{
  guint8 is_known : 1;
  guint8 is_named : 1;
  guint8 is_api_call : 1;
  guint8 handles_faults : 1;
} Function;

static Module
describe_module (const char *name, const char *const *own_modules)
{
  LsModuleKind kind = ls_module_note_find (name).kind;
  LsModuleNameKind name_kind = ls_module_name_classify (name);
  gboolean is_own = own_modules != NULL && g_strv_contains (own_modules, name);
  return (Module){ (guint8) kind, TRUE, is_own, name_kind == LS_MODULE_NAME_KERNEL,
                   is_own || (kind == LS_MODULE_OTHER && name_kind <= LS_MODULE_NAME_LIBRARY) };
}

static Function
describe_function (const char *name, Module module)
{
  static const char *const fault_handlers[] = { "asm_exc_page_fault", "exc_page_fault",
                                                "page_fault",         "do_page_fault",
                                                "do_user_addr_fault", "handle_mm_fault",
                                                "KiPageFault",        NULL };
  return (Function){ TRUE, ls_function_has_name (name),
                     !module.is_kernel && ls_find_api (name, "") != NULL,
                     module.is_kernel && g_strv_contains (fault_handlers, name) };
}

static LsStackFacts
add_frame (LsStackFacts facts, guint32 label, Function function, Module module)
{
  if (module.is_own)
    facts = (LsStackFacts){ .own = label, .has_client = TRUE, .is_rooted = facts.is_rooted };
  else
    {
      if (facts.is_own && function.is_named && !module.is_kernel)
        facts.first_call = label;
      if (facts.api_call == 0 && function.is_api_call)
        facts.api_call = label;
      facts.has_client |= facts.driver == 0 && (module.is_client || function.is_api_call);
      /* A driver's calls to a runtime, as to libdrm, are still the driver's. */
      if (ls_module_kind_is_gpu (module.kind)
          && (module.kind != LS_MODULE_API_RUNTIME || facts.driver == 0
              || facts.driver_kind == LS_MODULE_API_RUNTIME))
        {
          facts.driver = label;
          facts.driver_kind = module.kind;
        }
    }
  facts.is_own = module.is_own;
  facts.is_kernel = module.is_kernel;
  facts.is_named = function.is_named;
  facts.has_user_frame |= !module.is_kernel;
  facts.is_in_page_fault |= function.handles_faults;
  return facts;
}

LsStackFacts *
ls_stack_facts_list (const LsCapture *capture, const char *const *own_modules,
                     GCancellable *cancellable)
{
  g_autofree LsStackFacts *facts = g_new0 (LsStackFacts, capture->stacks->len);
  g_autofree Module *modules = g_new0 (Module, ls_interner_get_count (capture->strings));
  g_autofree Function *functions = g_new0 (Function, capture->labels->len);

  for (guint32 id = 1; id < capture->stacks->len; id++)
    {
      const LsStack *stack = ls_capture_get_stack (capture, id);
      Module *module = &modules[ls_capture_get_label (capture, stack->function)->category];
      Function *function = &functions[stack->function];
      LsStackFacts caller = facts[stack->caller];

      if (id % STACKS_PER_CHECK == 0 && g_cancellable_is_cancelled (cancellable))
        return NULL;
      if (!module->is_known)
        *module = describe_module (ls_capture_get_category (capture, stack->function), own_modules);
      if (!function->is_known)
        *function = describe_function (ls_capture_get_name (capture, stack->function), *module);
      if (stack->caller != 0 && !module->is_kernel)
        {
          /* Unwinders often leave a frame of rubbish beyond the true root. */
          const LsStack *outer = ls_capture_get_stack (capture, stack->caller);
          const Module *outer_module =
              &modules[ls_capture_get_label (capture, outer->function)->category];
          caller.is_rooted |= outer_module->kind == LS_MODULE_SYSTEM
                              && ls_capture_get_stack (capture, outer->caller)->caller == 0;
        }
      facts[id] = add_frame (caller, stack->function, *function, *module);
    }
  return g_steal_pointer (&facts);
}
