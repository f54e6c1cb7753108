#include "alike/mechanism.h"
#include "base/numeric.h"

const char *const sm_mechanism_names[] = {"parametric", "subtyping", "overloading"};

static bool are_compatible(SmAnonymousType a, SmAnonymousType b)
{
    if (a.sort > b.sort)
        return are_compatible(b, a);
    if (a.dimensions != b.dimensions)
        return false;
    if (a.sort == b.sort)
        return a.sort != SM_SORT_FOREIGN || a.hash == b.hash;
    /* An own class often stands where another system has the JDK's. */
    return a.sort >= SM_SORT_ANY || (b.sort == SM_SORT_ANY && a.sort != SM_SORT_VOID);
}

static bool match(SmComponent a, SmComponent b, double cut)
{
    static const double rounding = 1e-9;
    return a.name && b.name && are_compatible(a.type, b.type) &&
           sm_name_similarity(a.name, b.name) >= cut - rounding;
}

static bool has_namesake(SmComponent component, SmComponents others)
{
    for (size_t i = 0; i < others.count; i++)
        if (others.items[i].name == component.name &&
            are_compatible(others.items[i].type, component.type))
            return component.name != NULL;
    return false;
}

static size_t count_matches(SmComponent component, SmComponents own, SmComponents others,
                            double cut)
{
    if (has_namesake(component, others))
        return 1;
    size_t matches = 0;
    for (size_t i = 0; i < others.count; i++)
        matches += match(component, others.items[i], cut) && !has_namesake(others.items[i], own);
    return matches;
}

static void relate_one_way(SmMapping *relation, SmComponents own, SmComponents others, double cut)
{
    for (size_t i = 0; i < own.count; i++) {
        const size_t matches = count_matches(own.items[i], own, others, cut);
        relation->refines |= matches > 1;
        relation->extends |= matches == 0;
        relation->any_match |= matches > 0;
    }
}

SmMapping sm_relate(SmComponents a, SmComponents b, double cut)
{
    SmMapping relation = {0};
    relate_one_way(&relation, a, b, cut);
    relate_one_way(&relation, b, a, cut);
    return relation;
}

static bool is_use(SmMapping relation)
{
    return !relation.refines && !relation.extends;
}

/* Class files often lack parameter names, and teams abbreviate them freely, so parameters that
 * agree in type place by place count as USE whatever they are called. */
static bool parameters_correspond(SmComponents a, SmComponents b, double cut)
{
    size_t agreeing = 0;
    while (agreeing < a.count && are_compatible(a.items[agreeing].type, b.items[agreeing].type))
        agreeing++;
    return agreeing == a.count || is_use(sm_relate(a, b, cut));
}

SmMechanism sm_mechanism(const SmAlikeOperation *a, const SmAlikeOperation *b, double cut)
{
    if (a->parameters.count != b->parameters.count || !match(a->result, b->result, cut) ||
        !parameters_correspond(a->parameters, b->parameters, cut))
        return SM_UNRELATED;
    const SmMapping reads = sm_relate(a->reads, b->reads, cut);
    const SmMapping writes = sm_relate(a->writes, b->writes, cut);
    if (is_use(reads) && is_use(writes))
        return SM_PARAMETRIC;
    return reads.any_match || writes.any_match ? SM_SUBTYPING : SM_OVERLOADING;
}

void sm_mechanism_shares(const GArray *a, const GArray *b, double cut,
                         double shares[SM_MECHANISM_COUNT])
{
    const size_t count = a->len + b->len;
    g_autofree SmMechanism *closest = g_new(SmMechanism, count);
    for (size_t i = 0; i < count; i++)
        closest[i] = SM_UNRELATED;
    for (size_t i = 0; i < a->len; i++)
        for (size_t k = 0; k < b->len; k++) {
            const SmMechanism mechanism = sm_mechanism(&g_array_index(a, SmAlikeOperation, i),
                                                       &g_array_index(b, SmAlikeOperation, k), cut);
            closest[i] = MIN(closest[i], mechanism);
            closest[a->len + k] = MIN(closest[a->len + k], mechanism);
        }
    size_t counts[SM_UNRELATED + 1] = {0};
    for (size_t i = 0; i < count; i++)
        counts[closest[i]]++;
    for (size_t mechanism = 0; mechanism < SM_MECHANISM_COUNT; mechanism++)
        shares[mechanism] = sm_share(counts[mechanism], count);
}

double sm_mechanism_score(const double shares[SM_MECHANISM_COUNT])
{
    return shares[SM_PARAMETRIC] + 0.75 * shares[SM_SUBTYPING] + 0.5 * shares[SM_OVERLOADING];
}
