/* Classifiers that weigh the metrics and add them up. */
#include "triage/classifier.h"
#include "triage/table.h"
#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>
#include <math.h>

static const double ridge = 0.01; /* against a loss that is a mean over the rows */
/* Regression follows the training rows closely; the class means carry over to other releases. */
static const double weight_of_means = 0.5;
enum { MOST_NEWTON_STEPS = 25 };

/* A line has a weight for each metric, and then its offset. */
static double project(const double *line, const SmSample *sample, size_t row)
{
    double sum = line[sample->columns];
    for (size_t i = 0; i < sample->columns; i++)
        sum += line[i] * sm_sample_row(sample, row)[i];
    return sum;
}

/* The weight of a row of each class, such that each class weighs a half. */
static void weigh_classes(const SmSample *sample, double weights[2])
{
    weights[false] = 0.5 / (double)sm_sample_count(sample, false);
    weights[true] = 0.5 / (double)sm_sample_count(sample, true);
}

/* Scales the line to deviation 1, and moves its zero to halfway between the class means. */
static void normalise(double *line, const SmSample *sample)
{
    double weights[2], middle = 0, squares = 0;
    weigh_classes(sample, weights);
    line[sample->columns] = 0;
    for (size_t row = 0; row < sample->rows; row++) {
        const double value = project(line, sample, row);
        middle += weights[sample->faulty[row]] * value;
        squares += value * value;
    }
    line[sample->columns] = -middle;
    for (size_t i = 0; squares > 0 && i <= sample->columns; i++)
        line[i] /= sqrt(squares / (double)sample->rows);
}

/* A point is nearer to one mean than the other if it is on that side of the plane between them. */
static double *nearest_mean(const SmSample *sample)
{
    double weights[2], *line = g_new0(double, sample->columns + 1);
    weigh_classes(sample, weights);
    weights[false] *= -1;
    for (size_t row = 0; row < sample->rows; row++)
        for (size_t i = 0; i < sample->columns; i++)
            line[i] += weights[sample->faulty[row]] * sm_sample_row(sample, row)[i];
    normalise(line, sample);
    return line;
}

static double *size_alone(const SmSample *sample)
{
    double *line = g_new0(double, sample->columns + 1);
    for (size_t i = 0; i < sample->columns; i++)
        line[i] = sample->size_column == SM_NO_METRIC || sample->size_column == i;
    normalise(line, sample);
    return line;
}

/* Sets the loss's gradient, and rows whose product with themselves is its second derivative. */
static void differentiate(const SmSample *sample, const double *line, double *gradient,
                          double *scaled)
{
    const size_t width = sample->columns + 1;
    double weights[2];
    weigh_classes(sample, weights);
    for (size_t i = 0; i < width; i++)
        gradient[i] = ridge * line[i];
    for (size_t row = 0; row < sample->rows; row++) {
        const double risk = sm_logistic(project(line, sample, row));
        const double weight = weights[sample->faulty[row]];
        const double curvature = sqrt(weight * risk * (1 - risk));
        for (size_t i = 0; i < width; i++) {
            const double value = i < sample->columns ? sm_sample_row(sample, row)[i] : 1;
            gradient[i] += weight * (risk - sample->faulty[row]) * value;
            scaled[row * width + i] = curvature * value;
        }
    }
}

/* Logistic regression with a ridge penalty, by Newton's method. */
static double *regression(const SmSample *sample)
{
    const size_t width = sample->columns + 1;
    double *line = g_new0(double, width);
    g_autofree double *change = g_new(double, width);
    g_autofree double *scaled = g_new(double, sample->rows *width);
    g_autofree double *square = g_new(double, width *width);
    gsl_vector_view weights = gsl_vector_view_array(line, width);
    gsl_vector_view step = gsl_vector_view_array(change, width);
    gsl_matrix_view rows = gsl_matrix_view_array(scaled, sample->rows, width);
    gsl_matrix_view hessian = gsl_matrix_view_array(square, width, width);
    for (size_t steps = 0; steps < MOST_NEWTON_STEPS; steps++) {
        differentiate(sample, line, change, scaled);
        gsl_matrix_set_identity(&hessian.matrix);
        gsl_blas_dsyrk(CblasLower, CblasTrans, 1, &rows.matrix, ridge, &hessian.matrix);
        gsl_linalg_cholesky_decomp1(&hessian.matrix); /* the ridge keeps it positive definite */
        gsl_linalg_cholesky_svx(&hessian.matrix, &step.vector);
        gsl_blas_daxpy(-1, &step.vector, &weights.vector);
        if (gsl_blas_dnrm2(&step.vector) < 1e-5)
            break;
    }
    return line;
}

static double *blend(const SmSample *sample)
{
    double *line = regression(sample);
    g_autofree double *means = nearest_mean(sample);
    normalise(line, sample);
    for (size_t i = 0; i < sample->columns; i++)
        line[i] += weight_of_means * means[i];
    normalise(line, sample);
    return line;
}

void sm_classify_linear(SmClassifier classifier, const SmSample *training, const SmSample *modules,
                        double *risks)
{
    g_autofree double *line = classifier == SM_CLASSIFIER_BLEND  ? blend(training)
                              : classifier == SM_CLASSIFIER_MEAN ? nearest_mean(training)
                                                                 : size_alone(training);
    for (size_t row = 0; row < modules->rows; row++)
        risks[row] = sm_logistic(project(line, modules, row));
}
