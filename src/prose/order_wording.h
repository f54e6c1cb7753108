#ifndef SM_PROSE_ORDER_WORDING_H
#define SM_PROSE_ORDER_WORDING_H

/* How API text words its orders: the patterns of orders.c. */

/* What a main clause may say of a call. */
#define FAILS                                                                                      \
    "(?i)\\b(?:throws?|thrown|raises?|fails?|undefined|illegal|an error|unusable|not allowed)\\b"  \
    "|@exception|\\b(?:is|becomes) invalid\\b|\\b(?:results? in|causes?) (?:an? "                  \
    ")?\\w+(?:Exception|Error)"
#define FORBIDS                                                                                    \
    "(?i)\\b(?:(?:must|should|shall|may|can|do)(?: not| never| no longer|n't)|cannot|can't"        \
    "|will not (?:function|work))\\b|^\\W*never\\b|\\bno\\b.*\\b(?:must|should|shall|may|can)\\b"
#define OBLIGES                                                                                    \
    "(?i)\\b(?:must|should|shall|(?:needs?|has|have|sure|required|necessary) to|always"            \
    "|will normally)\\b|^\\W*(?:call|invoke)\\b|\\bthis method (?:is|will be) "                    \
    "(?:called|invoked)\\W*$"
#define NEGATED "(?i)\\b(?:not|no|never|neither)\\b|n't\\b"
#define REPEATED "(?i)\\b(?:again|twice|more than once|a second time)\\b"
#define ONLY                                                                                       \
    "(?i)\\b(?:(?:call|invok|use|valid|legal|allowed)\\w*\\b.*only|only "                          \
    "(?:be|call|valid|legal))\\b"
/* A condition that is about earlier calls and nothing else. */
#define HAS_HAPPENED                                                                               \
    "(?i)^\\W*(?:(?:(?!while |when |if )[\\w#.()]+ ){0,6}?(?:is|was|has|have)(?: "                 \
    "(?:not|never|ever|yet|already"                                                                \
    "|previously|been))* |already |not (?:yet )?)(?:called|invoked|closed|shut ?down|bound"        \
    "|(?:dis)?connected|open(?:ed)?|started|stopped|initiali[sz]ed|finished|disposed|released"     \
    "|destroyed|marked)(?: (?:properly|yet|first|before|previously|again|(?:by|using) .*))?\\W*$"
/* What parts the conditions in "if a, if b or c". */
#define ALTERNATIVES ",? or if |, (?:or )?(?:if )?(?!and )| or (?=(?:the|this|an?|it|is|has) )"
/* Advice for one purpose, which other callers need not follow. */
#define PURPOSE "^(?:(?:In order t|T)o (?!use\\b)|For (?!example))[^,]+,"

#define CALLED " (?:called|invoked)"
/* Orders without a word of time: "only once", "first", "further calls fail". */
#define IDIOMS                                                                                     \
    "(?iJ)(?<subject>^.*(?:only be" CALLED " once|" CALLED " (?:only|at most) once"                \
    "|(?:not|never|cannot) be" CALLED                                                              \
    " (?:twice|more than once)))(?: (?:per|for each) (?<per>.*)|\\W*$)"                            \
    "|(?<subject>^.*(?:not|never|error to|illegal to) call .*) (?:twice|more than once)\\W*$"      \
    "|(?<subject>^.*(?:must|should) (?:be|have been)" CALLED                                       \
    ") (?:first|already|previously|beforehand)\\W*$"                                               \
    "|\\b(?:assumes|requires) (?:that )?(?<subject>.* (?:has|have) (?:already )?been" CALLED ")"   \
    "|(?<subject>^(?:any |all )?(?:subsequent|further|later) .*?) (?:will )?(?:throw|fail)"
#endif
