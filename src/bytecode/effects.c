/* Summaries start empty and only grow. When one does, its callers are read again, so that
 * recursion needs no care of its own. */
#include "bytecode/effects.h"
#include "bytecode/contracts.h"

/* A method as called on one class. */
typedef struct {
    const SmMethod *method;
    const SmClass *receiver; /* NULL if unknown */
    SmSummary summary;
    GHashTable *callers;
    bool queued;
} Node;

struct SmEffects {
    SmClassPath *path;
    GHashTable *nodes;
    GHashTable *field_types, *contracts; /* both by SmReference */
    GQueue queue;
    Node *reading;
};

static guint hash_node(const void *node)
{
    return g_direct_hash(((const Node *)node)->method);
}

static gboolean nodes_equal(const void *first, const void *second)
{
    const Node *a = first, *b = second;
    return a->method == b->method && a->receiver == b->receiver;
}

static void free_node(void *node)
{
    g_hash_table_unref(((Node *)node)->callers);
    g_free(node);
}

SmEffects *sm_effects_new(SmClassPath *path)
{
    SmEffects *effects = g_new0(SmEffects, 1);
    effects->path = path;
    effects->nodes = g_hash_table_new_full(hash_node, nodes_equal, free_node, NULL);
    effects->field_types = g_hash_table_new(NULL, NULL);
    effects->contracts = g_hash_table_new(NULL, NULL);
    return effects;
}

void sm_effects_free(SmEffects *effects)
{
    if (!effects)
        return;
    g_hash_table_unref(effects->nodes);
    g_hash_table_unref(effects->field_types);
    g_hash_table_unref(effects->contracts);
    g_free(effects);
}

static void enqueue(SmEffects *effects, Node *node)
{
    if (!node->queued)
        g_queue_push_head(&effects->queue, node);
    node->queued = true;
}

static Node *node_for(SmEffects *effects, const SmMethod *method, const SmClass *receiver)
{
    const Node key = {.method = method, .receiver = receiver};
    Node *node = g_hash_table_lookup(effects->nodes, &key);
    if (!node) {
        node = g_memdup2(&key, sizeof key);
        node->callers = g_hash_table_new(NULL, NULL);
        g_hash_table_add(effects->nodes, node);
        enqueue(effects, node);
    }
    return node;
}

/* The class that the instruction before this one constructs, or NULL. */
static const char *constructed_before(const SmMethod *method, size_t index)
{
    const SmInstruction *previous = index > 0 ? &method->instructions[index - 1] : NULL;
    if (!previous || previous->kind != SM_OP_CALL_SPECIAL ||
        !g_str_equal(previous->reference->name, "<init>"))
        return NULL;
    for (size_t i = 0; i < method->instruction_count; i++)
        if (method->instructions[i].kind == SM_OP_JUMP &&
            method->instructions[i].targets[0] == index)
            return NULL; /* the other arm of a ?: brings something else */
    return previous->reference->owner;
}

/* The one class whose new instances are all that the field's own class assigns to it, or NULL. */
static const char *assigned_type(const SmField *field)
{
    const char *type = NULL;
    for (size_t m = 0; m < field->owner->method_count; m++) {
        const SmMethod *method = &field->owner->methods[m];
        for (size_t i = 0; i < method->instruction_count; i++) {
            const SmInstruction *put = &method->instructions[i];
            if (put->kind != SM_OP_PUT_FIELD || !g_str_equal(put->reference->name, field->name))
                continue;
            const char *made = constructed_before(method, i);
            if (!made || (type && !g_str_equal(type, made)))
                return NULL;
            type = made;
        }
    }
    return type;
}

static const char *field_type(void *data, const SmReference *named)
{
    SmEffects *effects = data;
    void *type = NULL;
    if (g_hash_table_lookup_extended(effects->field_types, named, NULL, &type))
        return type;
    const SmClass *owner = sm_class_path_find(effects->path, named->owner, NULL);
    const SmField *field = owner ? sm_class_path_field(effects->path, owner, named->name) : NULL;
    if (field && !(field->access & (SM_ACCESS_PUBLIC | SM_ACCESS_PROTECTED) &&
                   !(field->access & SM_ACCESS_FINAL)))
        type = (void *)assigned_type(field);
    g_hash_table_insert(effects->field_types, (void *)named, type);
    return type;
}

static const SmSummary *contract(SmEffects *effects, const SmReference *named)
{
    if (!g_hash_table_contains(effects->contracts, named))
        g_hash_table_insert(effects->contracts, (void *)named, (void *)sm_contract(named));
    return g_hash_table_lookup(effects->contracts, named);
}

/* Only a public class is likely to have subclasses that we have not seen. */
static bool may_be_overridden(const SmMethod *method, const SmClass *named_class)
{
    return method->access & (SM_ACCESS_PUBLIC | SM_ACCESS_PROTECTED) &&
           !(method->access & (SM_ACCESS_FINAL | SM_ACCESS_STATIC)) &&
           named_class->access & SM_ACCESS_PUBLIC && !(named_class->access & SM_ACCESS_FINAL);
}

static SmSummary summarise_code(SmEffects *effects, const SmReference *named, bool dispatched,
                                const char *receiver_type)
{
    SmClassPath *path = effects->path;
    const SmClass *owner = sm_class_path_find(path, named->owner, NULL);
    const SmMethod *method =
        owner ? sm_class_path_method(path, owner, named->name, named->descriptor) : NULL;
    if (!method)
        return sm_summary_unknown;
    const SmClass *receiver = receiver_type && !(method->access & SM_ACCESS_STATIC)
                                  ? sm_class_path_find(path, receiver_type, NULL)
                                  : NULL;
    if (dispatched && receiver && !(method->access & SM_ACCESS_PRIVATE))
        method = sm_class_path_method(path, receiver, named->name, named->descriptor);
    if (!method)
        return sm_summary_unknown;
    const SmReference found = {method->owner->name, method->name, method->descriptor, NULL};
    if (method->access & SM_ACCESS_NATIVE && sm_contract(&found))
        return *sm_contract(&found);

    Node *callee = node_for(effects, method, receiver);
    g_hash_table_add(callee->callers, effects->reading);
    SmSummary summary = callee->summary;
    if (dispatched && !receiver && may_be_overridden(method, owner)) {
        summary.exposes = sm_summary_unknown.exposes;
        summary.result.type = NULL;
    }
    summary.writes_static &= method->owner == effects->reading->method->owner ||
                             (receiver && receiver == effects->reading->receiver);
    return summary;
}

static SmSummary summarise_call(void *data, const SmInstruction *call,
                                const SmObjectOrigin *arguments)
{
    SmEffects *effects = data;
    const SmReference *named = sm_instruction_callee(call);
    if (!named) /* joining strings, or a record's own equals */
        return (SmSummary){0};
    SmSlots reach = 0;
    for (size_t i = 0; i < call->pops; i++)
        reach |= sm_origin_reach(arguments[i]);
    if (!reach && !g_str_equal(named->owner, effects->reading->method->owner->name))
        return (SmSummary){0};

    const bool on_itself = call->kind == SM_OP_CALL_VIRTUAL && arguments[0].is == sm_slot(0) &&
                           arguments[0].type != NULL;
    const SmSummary *promised = on_itself ? NULL : contract(effects, named);
    if (promised)
        return *promised;
    /* A lambda counts as called where it is made; what it captures are its first arguments. */
    const bool is_lambda = call->kind == SM_OP_CALL_DYNAMIC;
    SmSummary summary =
        summarise_code(effects, named, is_lambda || call->kind == SM_OP_CALL_VIRTUAL,
                       call->pops > 0 ? arguments[0].type : NULL);
    if (is_lambda)
        summary.result = (SmObjectOrigin){0};
    return summary;
}

static void settle(SmEffects *effects)
{
    const SmFlowContext context = {summarise_call, field_type, effects};
    for (Node *node; (node = effects->reading = g_queue_pop_head(&effects->queue));) {
        node->queued = false;
        if (!sm_flow_summarise(node->method, node->receiver ? node->receiver->name : NULL, &context,
                               &node->summary))
            continue;
        GHashTableIter callers;
        g_hash_table_iter_init(&callers, node->callers);
        for (void *caller; g_hash_table_iter_next(&callers, &caller, NULL);)
            enqueue(effects, caller);
    }
}

SmEffect sm_effects_of(SmEffects *effects, const SmClass *class, const SmMethod *method)
{
    const SmSummary *summary = &node_for(effects, method, class)->summary;
    settle(effects);
    const SmSlots object = method->access & SM_ACCESS_STATIC ? 0 : sm_slot(0);
    const SmSlots changed =
        summary->writes | summary->writes_within | (summary->locks ^ summary->unlocks);
    if (changed & object || summary->writes_static)
        return SM_EFFECT_CHANGES;
    return summary->exposes & object ? SM_EFFECT_UNKNOWN : SM_EFFECT_NONE;
}
