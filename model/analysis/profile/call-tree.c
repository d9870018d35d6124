#include "model/analysis/profile/call-tree.h"

#include <string.h>

#define FIRST_SLOTS 1024
#define GOLDEN_RATIO G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)

/* A node is made only once something counts in or below it, so @path may be shorter than the stack.
 */
struct _LsGrowingTree
{
  GArray *nodes;
  guint32 *slots; /* a hash table of nodes by parent and key; GHashTable takes twice the time */
  gsize n_slots;
  GArray *path; /* the node at each depth, from the root */
  guint max_depth;
  guint32 max_nodes;
  gboolean is_cut;
};

static LsCallNode *
get_node (const LsGrowingTree *self, guint32 index)
{
  return &g_array_index (self->nodes, LsCallNode, index);
}

static guint32 *
find_slot (const LsGrowingTree *self, guint32 parent, guint32 key)
{
  gsize slot = (gsize) (((guint64) parent << 32 | key) * GOLDEN_RATIO >> 32);

  for (;; slot++)
    {
      guint32 *index = &self->slots[slot & (self->n_slots - 1)];

      if (*index == 0
          || (get_node (self, *index)->parent == parent && get_node (self, *index)->key == key))
        return index;
    }
}

static void
resize_slots (LsGrowingTree *self, gsize n_slots)
{
  g_free (self->slots);
  self->slots = g_new0 (guint32, n_slots);
  self->n_slots = n_slots;
  for (guint32 i = 1; i < self->nodes->len; i++)
    *find_slot (self, get_node (self, i)->parent, get_node (self, i)->key) = i;
}

guint32
ls_growing_tree_ensure_child (LsGrowingTree *self, guint32 parent, guint32 key)
{
  guint32 *slot;

  if (2 * (gsize) self->nodes->len > self->n_slots)
    resize_slots (self, 2 * self->n_slots);
  slot = find_slot (self, parent, key);
  if (*slot == 0)
    {
      LsCallNode node = { key, parent, .depth = get_node (self, parent)->depth + 1,
                          .id = self->nodes->len };

      *slot = g_array_append_val (self->nodes, node)->len - 1;
      get_node (self, parent)->n_children++;
    }
  return *slot;
}

static gboolean
enter (LsCall *call, const LsCall *caller, const guint32 *keys, gpointer data)
{
  LsGrowingTree *self = data;
  GArray *path = self->path;

  if (!call->is_counted)
    return TRUE;
  self->is_cut |= call->depth > self->max_depth;
  while (path->len <= MIN (call->depth, self->max_depth))
    {
      guint32 node = ls_growing_tree_ensure_child (
          self, g_array_index (path, guint32, path->len - 1), keys[path->len - 1]);

      g_array_append_val (path, node);
    }
  return self->nodes->len <= self->max_nodes || self->max_depth == 1;
}

static void
leave (const LsCall *call, const LsCall *caller, const guint32 *keys, gpointer data)
{
  LsGrowingTree *self = data;
  LsCallNode *node;

  if (call->depth >= self->path->len)
    return;
  node = get_node (self, g_array_index (self->path, guint32, call->depth));
  node->is_counted |= call->is_counted;
  node->count += call->is_instance;
  if (call->is_counted)
    ls_amount_add (&node->self, ls_call_get_self (call));
  if (call->is_folded)
    return;
  node->kind = call->kind;
  ls_amount_add (&node->total, call->covered);
  if (caller == NULL)
    ls_amount_add (&get_node (self, 0)->total, call->covered);
  self->path->len--;
}

/* A depth at which the nodes so far would leave room for those still to come. */
static guint
choose_lower_depth (const LsGrowingTree *self)
{
  g_autoptr (GArray) counts = g_array_new (FALSE, TRUE, sizeof (guint32));
  guint32 sum = 0;
  guint depth = 0;

  for (guint32 i = 0; i < self->nodes->len; i++)
    {
      g_array_set_size (counts, MAX (counts->len, get_node (self, i)->depth + 1));
      g_array_index (counts, guint32, get_node (self, i)->depth)++;
    }
  while (depth < counts->len
         && (sum += g_array_index (counts, guint32, depth)) <= self->max_nodes / 2)
    depth++;
  return MAX (depth, 2) - 1;
}

static gboolean
grow (LsGrowingTree *self, const LsProfile *profile, GCancellable *cancellable)
{
  static const LsCallVisitor visitor = { enter, leave };

  for (;;)
    {
      g_array_set_size (g_array_set_size (self->nodes, 0), 1);
      g_array_set_size (self->path, 1);
      resize_slots (self, FIRST_SLOTS);
      if (ls_profile_walk (profile, &visitor, self, cancellable))
        return TRUE;
      if (g_cancellable_is_cancelled (cancellable))
        return FALSE;
      self->max_depth = choose_lower_depth (self);
    }
}

static int
compare_children (gconstpointer first, gconstpointer second, gpointer tree)
{
  const LsCallNode *a = first;
  const LsCallNode *b = second;

  if (a->total.value != b->total.value)
    return a->total.value < b->total.value ? 1 : -1;
  return strcmp (ls_call_tree_get_name (tree, a->key), ls_call_tree_get_name (tree, b->key));
}

/* Breadth first. Until a node's turn, its first_child is an index among the growing nodes. */
static void
arrange (LsCallTree *self, LsGrowingTree *growing)
{
  g_autofree guint32 *next_siblings = g_new0 (guint32, growing->nodes->len);

  for (guint32 i = 1; i < growing->nodes->len; i++)
    {
      next_siblings[i] = get_node (growing, get_node (growing, i)->parent)->first_child;
      get_node (growing, get_node (growing, i)->parent)->first_child = i;
    }
  self->nodes = g_new (LsCallNode, growing->nodes->len);
  self->nodes[self->n_nodes++] = *get_node (growing, 0);
  for (guint32 i = 0; i < self->n_nodes; i++)
    {
      LsCallNode *node = &self->nodes[i];
      guint32 child = node->first_child;

      for (node->first_child = self->n_nodes; child != 0; child = next_siblings[child])
        {
          self->nodes[self->n_nodes] = *get_node (growing, child);
          self->nodes[self->n_nodes++].parent = i;
        }
      if (node->n_children > 1)
        g_qsort_with_data (&self->nodes[node->first_child], (int) node->n_children, sizeof *node,
                           compare_children, self);
      for (child = node->first_child; child < self->n_nodes; child++)
        self->nodes[child].offset =
            child > node->first_child
                ? self->nodes[child - 1].offset + self->nodes[child - 1].total.value
                : node->offset;
    }
}

LsCallTree *
ls_call_tree_new (LsProfile *profile, guint32 max_nodes, GCancellable *cancellable)
{
  g_autoptr (GArray) nodes = g_array_new (FALSE, TRUE, sizeof (LsCallNode));
  g_autoptr (GArray) path = g_array_new (FALSE, TRUE, sizeof (guint32));
  LsGrowingTree growing = { nodes, .path = path, .max_depth = G_MAXUINT, .max_nodes = max_nodes };
  gboolean is_grown = grow (&growing, profile, cancellable);
  LsCallTree *self;

  g_free (growing.slots);
  if (!is_grown)
    return NULL;
  self = g_atomic_rc_box_new (LsCallTree);
  *self = (LsCallTree){ ls_profile_ref (profile), .is_cut = growing.is_cut };
  arrange (self, &growing);
  return self;
}

LsGrowingTree *
ls_growing_tree_new (void)
{
  LsGrowingTree *self = g_new0 (LsGrowingTree, 1);

  self->nodes = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (LsCallNode)), 1);
  resize_slots (self, FIRST_SLOTS);
  return self;
}

void
ls_growing_tree_free (LsGrowingTree *self)
{
  g_array_unref (self->nodes);
  g_free (self->slots);
  g_free (self);
}

LsCallNode *
ls_growing_tree_get_node (const LsGrowingTree *self, guint32 id)
{
  return get_node (self, id);
}

LsCallTree *
ls_growing_tree_finish (LsGrowingTree *self, GPtrArray *names)
{
  LsCallTree *tree = g_atomic_rc_box_new0 (LsCallTree);

  tree->names = g_ptr_array_ref (names);
  arrange (tree, self);
  return tree;
}

LsCallTree *
ls_call_tree_ref (LsCallTree *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_tree (gpointer data)
{
  LsCallTree *self = data;

  g_clear_pointer (&self->profile, ls_profile_unref);
  g_clear_pointer (&self->names, g_ptr_array_unref);
  g_free (self->nodes);
}

void
ls_call_tree_unref (LsCallTree *self)
{
  g_atomic_rc_box_release_full (self, clear_tree);
}

LsCallPath *
ls_call_tree_dup_path (const LsCallTree *self, guint32 node)
{
  LsCallPath *path = ls_call_path_new (LS_NO_KEY, self->nodes[node].depth);

  path->is_anchored = TRUE;
  for (guint i = 0; i < path->n_keys; i++, node = self->nodes[node].parent)
    path->keys[i] = self->nodes[node].key;
  return path;
}

guint32
ls_call_tree_find (const LsCallTree *self, const LsCallPath *path)
{
  guint32 node = 0;

  for (guint i = path->n_keys; i-- > 0;)
    {
      guint32 child = self->nodes[node].first_child;
      guint32 end = child + self->nodes[node].n_children;

      while (child < end && self->nodes[child].key != path->keys[i])
        child++;
      if (child == end)
        break;
      node = child;
    }
  return node;
}

guint32
ls_call_tree_find_namesake (const LsCallTree *self, const LsCallTree *other, guint32 node)
{
  g_autofree LsCallPath *path = ls_call_tree_dup_path (other, node);
  guint32 found = 0;

  for (guint i = path->n_keys; i-- > 0;)
    {
      const char *name = ls_call_tree_get_name (other, path->keys[i]);
      guint32 child = self->nodes[found].first_child;
      guint32 end = child + self->nodes[found].n_children;

      while (child < end
             && strcmp (ls_call_tree_get_name (self, self->nodes[child].key), name) != 0)
        child++;
      if (child == end)
        break;
      found = child;
    }
  return found;
}

guint32
ls_call_tree_find_at (const LsCallTree *self, guint depth, double offset)
{
  guint32 low = 0;

  for (guint32 high = self->n_nodes; low < high;)
    {
      guint32 middle = low + (high - low) / 2;
      const LsCallNode *node = &self->nodes[middle];

      if (node->depth < depth
          || (node->depth == depth && (double) (node->offset + node->total.value) <= offset))
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}
