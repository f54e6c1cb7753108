#ifndef SM_EVIDENCE_H
#define SM_EVIDENCE_H
#include "candidates/coding.h"
#include "rules/rule.h"

/* What it saves to know that symbols with this share of the weight cannot come in steps of that
 * weight, against a description without any state. */
double sm_evidence_strength(const SmCoding *coding, double weight, double banned_share);

/* Whether chance would give such strength under once in twenty times, among all pair rules. */
bool sm_evidence_is_significant(const SmCoding *coding, double strength);

/* What the coding's traces say of any rule. */
SmEvidence sm_evidence_of(const SmRule *rule, const SmCoding *coding);
#endif
