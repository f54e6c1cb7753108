#include "alike/forest.h"
#include <dlfcn.h>
#include <math.h>
#include <xgboost/c_api.h>

/* Linking xgboost would add 5 ms to the start of every command, so it is loaded on demand. */
#define XGBOOST_FUNCTIONS(X)                                                                       \
    X(XGBGetLastError)                                                                             \
    X(XGDMatrixCreateFromMat)                                                                      \
    X(XGDMatrixSetFloatInfo)                                                                       \
    X(XGDMatrixFree)                                                                               \
    X(XGBoosterCreate)                                                                             \
    X(XGBoosterSetParam) X(XGBoosterUpdateOneIter) X(XGBoosterPredict) X(XGBoosterFree)

typedef struct {
#define DECLARE(name) __typeof__(name) *(name);
    XGBOOST_FUNCTIONS(DECLARE)
} Library;

/* One round of trees that are grown side by side and not shrunk is a random forest. */
static const char *const parameters[][2] = {{"verbosity", "0"},
                                            {"nthread", "1"},
                                            {"objective", "multi:softprob"},
                                            {"num_class", "3"},
                                            {"num_parallel_tree", "100"},
                                            {"eta", "1"},
                                            {"subsample", "0.8"},
                                            {"colsample_bynode", "0.3"},
                                            {"max_depth", "12"},
                                            {"lambda", "1e-5"},
                                            {"min_child_weight", "0"},
                                            {"tree_method", "exact"}};

static bool load(Library *library, GError **error)
{
    void *handle = dlopen(XGBOOST_LIBRARY, RTLD_LAZY);
    bool complete = handle != NULL;
#define LOOK_UP(name) complete = complete && (*(void **)&library->name = dlsym(handle, #name));
    XGBOOST_FUNCTIONS(LOOK_UP)
    if (!complete)
        sm_fail(error, SM_ERROR_UNAVAILABLE, "learning from labels needs xgboost: %s", dlerror());
    return complete;
}

bool sm_forest_can_learn(const GArray *behaviours)
{
    bool met[SM_UNLABELLED + 1] = {false};
    for (size_t i = 0; i < behaviours->len; i++)
        met[g_array_index(behaviours, SmBehaviour, i).label] = true;
    return met[SM_SPECIFIC] + met[SM_GENERAL] + met[SM_IRRELEVANT] >= 2;
}

static bool make_matrix(const Library *library, const GArray *behaviours, bool labelled_only,
                        DMatrixHandle *matrix)
{
    g_autofree float *features = g_new(float, behaviours->len *SM_FEATURE_COUNT);
    g_autofree float *labels = g_new(float, behaviours->len);
    size_t rows = 0;
    for (size_t i = 0; i < behaviours->len; i++) {
        const SmBehaviour *behaviour = &g_array_index(behaviours, SmBehaviour, i);
        if (labelled_only && behaviour->label == SM_UNLABELLED)
            continue;
        for (size_t k = 0; k < SM_FEATURE_COUNT; k++)
            features[rows * SM_FEATURE_COUNT + k] = (float)behaviour->features[k];
        labels[rows++] = (float)behaviour->label;
    }
    return library->XGDMatrixCreateFromMat(features, rows, SM_FEATURE_COUNT, NAN, matrix) == 0 &&
           library->XGDMatrixSetFloatInfo(*matrix, "label", labels, rows) == 0;
}

static bool train(const Library *library, DMatrixHandle labelled, BoosterHandle *forest)
{
    bool going = library->XGBoosterCreate(&labelled, 1, forest) == 0;
    for (size_t i = 0; going && i < G_N_ELEMENTS(parameters); i++)
        going = library->XGBoosterSetParam(*forest, parameters[i][0], parameters[i][1]) == 0;
    return going && library->XGBoosterUpdateOneIter(*forest, 0, labelled) == 0;
}

static bool predict(const Library *library, BoosterHandle forest, DMatrixHandle all,
                    GArray *behaviours)
{
    const float *chances;
    bst_ulong count;
    if (library->XGBoosterPredict(forest, all, 0, 0, 0, &count, &chances) != 0)
        return false;
    for (size_t i = 0; i < behaviours->len; i++, chances += SM_UNLABELLED) {
        SmBehaviour *behaviour = &g_array_index(behaviours, SmBehaviour, i);
        behaviour->score = chances[SM_SPECIFIC];
        behaviour->guess = SM_SPECIFIC;
        for (SmRelevance other = SM_GENERAL; other < SM_UNLABELLED; other++)
            if (chances[other] > chances[behaviour->guess])
                behaviour->guess = other;
    }
    return true;
}

static bool grow_forest(const Library *library, GArray *behaviours, GError **error)
{
    DMatrixHandle labelled = NULL, all = NULL;
    BoosterHandle forest = NULL;
    const bool done = make_matrix(library, behaviours, true, &labelled) &&
                      make_matrix(library, behaviours, false, &all) &&
                      train(library, labelled, &forest) &&
                      predict(library, forest, all, behaviours);
    if (!done)
        sm_fail(error, SM_ERROR_UNAVAILABLE, "xgboost failed: %s", library->XGBGetLastError());
    if (forest)
        library->XGBoosterFree(forest);
    if (all)
        library->XGDMatrixFree(all);
    if (labelled)
        library->XGDMatrixFree(labelled);
    return done;
}

bool sm_forest_judge(GArray *behaviours, GError **error)
{
    for (size_t i = 0; i < behaviours->len; i++) {
        SmBehaviour *behaviour = &g_array_index(behaviours, SmBehaviour, i);
        behaviour->score = behaviour->merit;
        behaviour->guess = SM_UNLABELLED;
    }
    Library library;
    return !sm_forest_can_learn(behaviours) ||
           (load(&library, error) && grow_forest(&library, behaviours, error));
}
