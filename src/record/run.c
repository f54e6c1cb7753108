#include "record/run.h"

enum { MAX_PROVEN = 24 };
/* After so many failures without a success, an operation gets rare arguments; and then nulls,
 * and is drawn half as often as its overloads. */
enum { BOLD_AFTER = 6, DOUBTED_AFTER = 50 };

GArray *sm_run_new(void)
{
    return g_array_new(false, false, sizeof(SmMove));
}

GArray *sm_run_prefix(const GArray *run, size_t length)
{
    return g_array_append_vals(sm_run_new(), run->data, (guint)length);
}

GPtrArray *sm_run_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
}

static GArray *earlier_values(const GArray *run, size_t length)
{
    GArray *earlier = g_array_new(false, false, sizeof(SmEarlierValue));
    for (size_t i = 0; i < length; i++) {
        const SmMove *move = sm_run_move(run, i);
        const SmJavaMember *member = move->operation->member;
        if (i > 0 && move->reusable)
            g_array_append_vals(earlier, &(SmEarlierValue){member->result, i, 0}, 1);
        for (size_t p = 0; member && p < member->arity; p++)
            g_array_append_vals(earlier, &(SmEarlierValue){member->parameters[p], i, p + 1}, 1);
    }
    return earlier;
}

/* Each outcome is as likely as another, so that arguments which give a rare one come up often. */
static const char *proven_expression(SmSubject *subject, const SmOperation *operation)
{
    const GPtrArray *chosen = NULL;
    size_t outcomes = 0;
    for (size_t i = 0; i < SM_EVENT_OUTCOMES; i++)
        if (operation->proven[i]->len && sm_subject_pick(subject, ++outcomes) == 0)
            chosen = operation->proven[i];
    return chosen ? chosen->pdata[sm_subject_pick(subject, chosen->len)] : NULL;
}

SmMove sm_move_draw(SmSubject *subject, SmOperation *operation, const GArray *run, size_t length)
{
    SmMove move = {.operation = operation, .outcome = SM_NOT_REACHED};
    const bool fixed = !strchr(operation->template, '{');
    if (fixed)
        move.expression = operation->template;
    else if (sm_subject_pick(subject, 2))
        move.expression = proven_expression(subject, operation);
    if (move.expression)
        return move;
    g_autoptr(GArray) earlier = earlier_values(run, length);
    g_autoptr(GString) expression = g_string_new(NULL);
    const size_t in_vain = operation->successes ? 0 : operation->failures;
    const SmDraw draw = {earlier, operation->strings, in_vain >= BOLD_AFTER,
                         in_vain >= DOUBTED_AFTER};
    sm_values_fill(subject->values, operation->template, draw, expression);
    move.expression = g_string_chunk_insert_const(subject->texts, expression->str);
    return move;
}

static double promise(const SmOperation *operation)
{
    if (sm_operation_is_dropped(operation))
        return 0;
    return operation->successes ? 1 : DOUBTED_AFTER / (DOUBTED_AFTER + (double)operation->failures);
}

SmMove sm_move_draw_call(SmSubject *subject, const SmCall *call, const GArray *run, size_t length)
{
    SmOperation *chosen = NULL;
    double total = 0;
    for (size_t i = 0; i < call->operations->len; i++) {
        const double weight = promise(call->operations->pdata[i]);
        total += weight;
        if (gsl_rng_uniform(subject->random) * total < weight)
            chosen = call->operations->pdata[i];
    }
    return chosen ? sm_move_draw(subject, chosen, run, length)
                  : (SmMove){.outcome = SM_NOT_REACHED};
}

/* Only the declared type makes an outcome: a list that holds -1 or true says nothing by it. */
static SmOutcome outcome_of(const SmMove *move, bool making, char letter)
{
    if (!strchr("VETFNM", letter))
        return letter == 'X' ? SM_THREW : letter == 'H' ? SM_CUT_OFF : SM_BLOCKED;
    if (making)
        return letter == 'N' ? SM_THREW : SM_RETURNED;
    const char *type = move->operation->member->result;
    if (letter == 'N')
        return g_str_equal(type, "void") ? SM_RETURNED : SM_RETURNED_NULL;
    if (g_str_equal(type, "boolean") || g_str_equal(type, "java.lang.Boolean"))
        return letter == 'T' ? SM_RETURNED_TRUE : SM_RETURNED_FALSE;
    const bool counts = g_str_equal(type, "int") || g_str_equal(type, "long");
    return letter == 'M' && counts ? SM_RETURNED_MINUS_ONE : SM_RETURNED;
}

static bool uses_earlier_values(const SmMove *move)
{
    const char *last = g_strrstr(move->expression, " @");
    return last && (last != strstr(move->expression, " @") || !g_str_has_prefix(last, " @0.0"));
}

static void learn(SmSubject *subject, const SmMove *move, const char *reason)
{
    SmOperation *operation = move->operation;
    if (!sm_succeeded(move->outcome)) {
        operation->failures++;
        operation->blocked += move->outcome == SM_BLOCKED;
        operation->cut_off += move->outcome == SM_CUT_OFF;
        if (!operation->reason || move->outcome == SM_CUT_OFF)
            operation->reason =
                g_string_chunk_insert_const(subject->texts, *reason ? reason : "gives null");
        subject->cut_off += move->outcome == SM_CUT_OFF;
        return;
    }
    operation->successes++;
    GPtrArray *proven = operation->proven[move->outcome];
    if (uses_earlier_values(move) || g_ptr_array_find(proven, move->expression, NULL))
        return;
    if (proven->len == MAX_PROVEN)
        g_ptr_array_remove_index_fast(proven, (guint)sm_subject_pick(subject, MAX_PROVEN));
    g_ptr_array_add(proven, (char *)move->expression);
}

static const char *ask(SmSubject *subject, const GArray *run, size_t first)
{
    g_autoptr(GString) request = g_string_new(first ? "more" : subject->reloads ? "reload" : "new");
    for (size_t i = first; i < run->len; i++)
        g_string_append(g_string_append_c(request, '\t'), sm_run_move(run, i)->expression);
    const char *reply = sm_jvm_ask(subject->jvm, request->str, &subject->error);
    if (!reply || *reply != 'R')
        return reply;
    sm_jvm_stop(subject->jvm);
    return sm_jvm_ask(subject->jvm, request->str, &subject->error);
}

/* Starts a new JVM. The time lost is given back, so that a few bad methods do not crowd out the
 * traces of the good ones. */
static void recover(SmSubject *subject, gint64 start)
{
    sm_jvm_stop(subject->jvm);
    sm_jvm_ask(subject->jvm, "new", &subject->error);
    const gint64 most = (gint64)(subject->options.budget * G_USEC_PER_SEC) - subject->lost_time;
    const gint64 lost = MIN(g_get_monotonic_time() - start, most);
    subject->lost_time += lost;
    subject->deadline += lost;
}

void sm_run_perform(SmSubject *subject, GArray *run, size_t first)
{
    for (size_t i = first; i < run->len; i++)
        sm_run_move(run, i)->outcome = SM_NOT_REACHED;
    const gint64 start = g_get_monotonic_time();
    const char *reply = subject->error ? NULL : ask(subject, run, first);
    if (!reply)
        return;
    if (!*reply) { /* all moves but the last have been seen to end well, so that one is blamed */
        first = run->len - 1;
        reply = "H\tends the JVM";
    }
    const size_t letters = MIN(strspn(reply, "VETFNMXBH"), run->len - first);
    for (size_t i = 0; i < letters; i++) {
        SmMove *move = sm_run_move(run, first + i);
        move->outcome = outcome_of(move, first + i == 0, reply[i]);
        move->reusable = reply[i] == 'V';
    }
    if (!letters)
        return;
    const char last = reply[letters - 1];
    if (first + letters == run->len || last == 'H')
        learn(subject, sm_run_move(run, first + letters - 1),
              reply + letters + (reply[letters] == '\t'));
    if (last == 'H')
        recover(subject, start);
}

bool sm_runs_agree(const GArray *a, const GArray *b, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (sm_run_move(a, i)->outcome != sm_run_move(b, i)->outcome)
            return false;
    return true;
}

SmOutcome sm_run_extend(SmSubject *subject, GArray *run, SmMove move, SmObjectState *object)
{
    if (!move.operation)
        return SM_CUT_OFF;
    g_autoptr(GArray) longer = g_array_append_val(g_array_copy(run), move);
    sm_run_perform(subject, longer, *object == SM_OBJECT_LOST ? 0 : run->len);
    move = *sm_run_move(longer, run->len);
    if (move.outcome != SM_CUT_OFF && !sm_runs_agree(run, longer, run->len))
        move.outcome = SM_NOT_REACHED;
    if (sm_succeeded(move.outcome)) {
        g_array_append_val(run, move);
        *object = *object == SM_OBJECT_LOST ? SM_OBJECT_EXACT : *object;
    } else {
        *object = move.outcome == SM_THREW && run->len ? SM_OBJECT_DISTURBED : SM_OBJECT_LOST;
    }
    return move.outcome;
}

SmOutcome sm_run_try(SmSubject *subject, GArray *run, const SmCall *call)
{
    return sm_run_extend(subject, run, sm_move_draw_call(subject, call, run, run->len),
                         &(SmObjectState){SM_OBJECT_LOST});
}

void sm_run_settle(SmSubject *subject, GArray *run)
{
    sm_run_perform(subject, run, 0);
    guint length = 0;
    while (length < run->len && sm_succeeded(sm_run_move(run, length)->outcome))
        length++;
    g_array_set_size(run, length);
}
