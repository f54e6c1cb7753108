#include "candidates/tally.h"
#include <gsl/gsl_sf_gamma.h>
#include <math.h>

enum { FITTING_ROUNDS = 12 };
static const double least_noise = 1e-3; /* what an exception costs when none is expected */

SmTally *sm_tally_new(const SmCoding *coding, const SmState *state, size_t states)
{
    const SmTree *tree = coding->tree;
    const size_t symbols = coding->symbols;
    double *counts = g_new0(double, (states * symbols));
    for (SmNode node = 1; node < tree->size; node++)
        counts[state[tree->parent[node]] * symbols + tree->label[node]] +=
            coding->step_weight[node];
    for (SmNode node = 0; node < tree->size; node++)
        if (coding->end_weight[node] > 0)
            counts[state[node] * symbols + symbols - 1] += coding->end_weight[node];
    return g_memdup2(&(SmTally){coding, states, counts}, sizeof(SmTally));
}

void sm_tally_free(SmTally *tally)
{
    g_free(tally->counts);
    g_free(tally);
}

static double row_total(const double *row, size_t symbols)
{
    double total = 0;
#pragma omp simd reduction(+ : total)
    for (size_t symbol = 0; symbol < symbols; symbol++)
        total += row[symbol];
    return total;
}

/* Two standard deviations above a count, or small states would allow all that strays into them. */
static double by_chance(double expected)
{
    return expected + 2 * sqrt(expected);
}

/* The most that noise explains of a symbol's count, in a state with total steps. */
static double stray_count(const SmCoding *coding, size_t symbol, double total)
{
    const double tolerance = sm_noise_tolerance(coding->noise);
    const double if_allowed = total * coding->share[symbol];
    /* Stray events may be drawn like the real ones, or evenly from all names; the end has none. */
    const double like_real = MIN(by_chance(tolerance * if_allowed), if_allowed / 2);
    const double even = by_chance(total * 1.5 * coding->noise.in_tree / (double)coding->symbols);
    return MIN(symbol + 1 < coding->symbols ? MAX(like_real, even) : like_real, tolerance * total);
}

void sm_tally_allowed(const SmTally *tally, SmState state, bool *allowed)
{
    const SmCoding *coding = tally->coding;
    const double *row = tally->counts + state * coding->symbols;
    for (size_t symbol = 0; symbol < coding->symbols; symbol++)
        allowed[symbol] = row[symbol] > 0;
    if (coding->noise.in_tree == 0)
        return;
    const double total = row_total(row, coding->symbols);
    for (size_t symbol = 0; symbol < coding->symbols; symbol++)
        allowed[symbol] = allowed[symbol] && row[symbol] > stray_count(coding, symbol, total);
}

/* The states in use, as lists of what they allow. */
typedef struct {
    size_t rows;
    uint32_t *first; /* for each row, and one past the last: where its cells begin */
    uint16_t *symbol;
    double *count;
    double *row_total, *symbol_total;
    double exceptions; /* nats for what occurs without being allowed */
} Cells;

static void collect(const SmTally *tally, const bool *allowed, Cells *cells)
{
    const SmCoding *coding = tally->coding;
    const size_t symbols = coding->symbols;
    /* Twice its own length, or the search would buy structure with legal traces. */
    const double exception = 2 * log((double)symbols / MAX(coding->noise.in_tree, least_noise));
    g_autofree bool *own = g_new(bool, symbols);
    uint32_t used = 0;
    for (SmState state = 0; state < tally->states; state++) {
        const double *row = tally->counts + state * symbols;
        const double total = row_total(row, symbols);
        if (total == 0)
            continue;
        if (!allowed)
            sm_tally_allowed(tally, state, own);
        const bool *allows = allowed ? allowed + state * symbols : own;
        double kept = 0;
        for (size_t symbol = 0; symbol < symbols; symbol++) {
            if (allows[symbol]) {
                cells->symbol[used] = (uint16_t)symbol;
                cells->count[used++] = row[symbol];
                cells->symbol_total[symbol] += row[symbol];
                kept += row[symbol];
            }
        }
        cells->exceptions += (total - kept) * exception * coding->call_trust;
        cells->row_total[cells->rows++] = kept;
        cells->first[cells->rows] = used;
    }
}

static double row_mass(const Cells *cells, size_t row, const double *weights)
{
    double mass = 1e-300;
    for (uint32_t cell = cells->first[row]; cell < cells->first[row + 1]; cell++)
        mass += weights[cells->symbol[cell]];
    return mass;
}

/* Iterative scaling: each weight moves to where its symbol is expected as often as it occurs. */
static void fit_weights(const Cells *cells, size_t symbols, double *weights)
{
    g_autofree double *chances = g_new(double, symbols);
    memcpy(weights, cells->symbol_total, symbols * sizeof *weights);
    for (size_t round = 0; round < FITTING_ROUNDS; round++) {
        memset(chances, 0, symbols * sizeof *chances);
        for (size_t row = 0; row < cells->rows; row++) {
            const double chance = cells->row_total[row] / row_mass(cells, row, weights);
            for (uint32_t cell = cells->first[row]; cell < cells->first[row + 1]; cell++)
                chances[cells->symbol[cell]] += chance;
        }
        for (size_t symbol = 0; symbol < symbols; symbol++)
            weights[symbol] =
                chances[symbol] > 0 ? cells->symbol_total[symbol] / chances[symbol] : 0;
    }
}

static double traces_length(const SmCoding *coding, const Cells *cells, const double *weights)
{
    g_autofree double *call_mass = g_new0(double, coding->calls);
    double events = 0, outcomes = 0;
    for (size_t symbol = 0; symbol < coding->symbols; symbol++)
        if (cells->symbol_total[symbol] > 0)
            events -= cells->symbol_total[symbol] * log(weights[symbol]);
    for (size_t row = 0; row < cells->rows; row++) {
        const uint32_t first = cells->first[row], end = cells->first[row + 1];
        events += cells->row_total[row] * log(row_mass(cells, row, weights));
        for (uint32_t cell = first; cell < end; cell++)
            call_mass[coding->call[cells->symbol[cell]]] += weights[cells->symbol[cell]];
        for (uint32_t cell = first; cell < end; cell++) {
            const double own = weights[cells->symbol[cell]];
            const double all = call_mass[coding->call[cells->symbol[cell]]];
            if (cells->count[cell] > 0 && all > own)
                outcomes += cells->count[cell] * log(all / own);
        }
        for (uint32_t cell = first; cell < end; cell++)
            call_mass[coding->call[cells->symbol[cell]]] = 0;
    }
    return events * coding->call_trust + outcomes;
}

/* Each state says how many symbols it allows, which, and where they lead. An event mostly leads
 * where it does elsewhere, so a target costs half of what naming a state would. An observer with
 * nothing to reveal stays. */
static double states_length(const SmCoding *coding, const Cells *cells)
{
    const unsigned symbols = (unsigned)coding->symbols;
    const double target = log((double)MAX(cells->rows, 1)) / 2, count = log(symbols + 1);
    const double most_a_step = 0.25; /* so that a small but certain state can pay its price */
    double length = 0;
    for (size_t row = 0; row < cells->rows; row++) {
        const unsigned allowed = cells->first[row + 1] - cells->first[row];
        unsigned moving = 0;
        for (uint32_t cell = cells->first[row]; cell < cells->first[row + 1]; cell++)
            moving += !coding->is_decided || !coding->observes[cells->symbol[cell]];
        length +=
            (count + gsl_sf_lnchoose(symbols, allowed) + moving * target) * (1 + coding->doubt);
        length += MIN(coding->state_price, most_a_step * cells->row_total[row]);
    }
    return length;
}

/* The weight of all states that allow just what a busier one does. */
static double weight_of_twins(const Cells *cells)
{
    double weight = 0;
    for (size_t row = 0; row < cells->rows; row++) {
        const size_t size = cells->first[row + 1] - cells->first[row];
        for (size_t other = 0; other < cells->rows; other++) {
            const bool busier = cells->row_total[other] > cells->row_total[row] ||
                                (cells->row_total[other] == cells->row_total[row] && other < row);
            if (busier && cells->first[other + 1] - cells->first[other] == size &&
                memcmp(cells->symbol + cells->first[row], cells->symbol + cells->first[other],
                       size * sizeof *cells->symbol) == 0) {
                weight += cells->row_total[row];
                break;
            }
        }
    }
    return weight;
}

double sm_tally_length(const SmTally *tally, const bool *allowed, double *weights)
{
    const SmCoding *coding = tally->coding;
    const size_t symbols = coding->symbols, most = tally->states * symbols;
    g_autofree uint32_t *first = g_new0(uint32_t, tally->states + 1);
    g_autofree uint16_t *symbol = g_new(uint16_t, most);
    g_autofree double *count = g_new(double, most);
    g_autofree double *totals = g_new0(double, tally->states + 2 * symbols);
    Cells cells = {0, first, symbol, count, totals, totals + tally->states, 0};
    if (!weights)
        weights = cells.symbol_total + symbols;
    collect(tally, allowed, &cells);
    fit_weights(&cells, symbols, weights);
    return traces_length(coding, &cells, weights) + cells.exceptions +
           states_length(coding, &cells) +
           (coding->twin_price > 0 ? coding->twin_price * weight_of_twins(&cells) : 0);
}
