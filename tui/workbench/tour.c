#include "tour.h"
#include "catalog.h"
#include "core.h"

/* Every key works during the tour, so the user can try what each stop suggests. */
static const struct {
    const char *commands[3];
    const char *text;
} stops[] = {
    {{"view Traces"},
     "These are runs of Java's ZipOutputStream: the calls that worked on one object, in order. We "
     "want the rules of its use. Look through them with the arrows. A small neural network has "
     "learnt to predict the next call; the curve is its error."},
    {{"view Reachability", "line eps"},
     "Each bar is a moment in a run, and moments with a similar future stand together. So each "
     "valley, lettered below, is a state. Press Left and Right: the last two lines show what led "
     "to a "
     "moment and what the network expects next."},
    {{"view Reachability", "line eps"},
     "The eps line cuts the peaks, and so decides which valleys count as apart. Press Down a few "
     "times and see states split, then Up and see them merge. Tab picks up the lines low, high and "
     "step, which set the values of eps to try."},
    {{"view Candidates"},
     "Each eps gives one automaton. The best has the shortest description: few states, which "
     "still forbid much. Select another row and press d to see the shortest sequences that tell "
     "the two apart; Esc comes back."},
    {{"view Automaton"},
     "This is the chosen candidate. Runs start at ▶ and may end in a double box; ↺ lists calls "
     "that keep the state. Select a state with Down, and press Enter for the lines of the file "
     "behind "
     "it. Can you tell which state is the closed stream?"},
    {{"view Rules"},
     "Rules are orders that no trace breaks; the model must obey those that are on. Try your own: "
     "press t, "
     "type \"after write never close\" and Enter. The traces contradict it, and Enter shows where. "
     "Then take it back with u."},
    {{"view Refine"},
     "Refinement polishes the candidate and repairs it wherever it breaks a rule. You see each "
     "step before and after. Press a to apply one, s to skip it, u to undo; then A to apply all "
     "the rest. (The sample library.traces has a broken rule to repair.)"},
    {{"refine all", "view Try"},
     "Now play the programmer: Enter makes the selected call. Can you write before putNextEntry? "
     "The lower list has the model's guesses, which no trace shows. Tab goes there, and y or n "
     "teaches it which are right."},
    {{"view Automaton"},
     "That is the method: traces, valleys, candidates, rules, repairs. x exports the model and w "
     "saves all your decisions. In any view, e explains it and ? lists the keys. :samples has "
     "more lessons, and :open FILE takes traces of your own."},
};

void tour_draw(const Workbench *workbench, Area *area)
{
    if (workbench->tour_stop == 0)
        return;
    const char *text = stops[workbench->tour_stop - 1].text;
    g_autoptr(GPtrArray) lines = text_wrap(text, area->width);
    Area panel = area_take_bottom(area, MIN((int)lines->len + 1, area->height / 2));
    area_heading(&panel, "Tour %zu of %zu:  > next  < back  :tour stop", workbench->tour_stop,
                 G_N_ELEMENTS(stops));
    area_say(&panel, STYLE_ACCENT, "%s", text);
}

static bool run_tour(Workbench *workbench, const Arguments *arguments, GError **error)
{
    enum { START, NEXT, BACK, STOP };
    const int verb = arguments->count ? action_choice("tour", arguments->words[0], error) : START;
    const size_t now = workbench->tour_stop;
    if (verb < 0)
        return false;
    if (verb != START && now == 0)
        return sm_fail(error, SM_ERROR_USAGE, "no tour is under way; :tour starts one");
    const size_t next = verb == START ? 1 : verb == NEXT ? now + 1 : MAX(now - 1, 1);
    workbench->tour_stop = verb == STOP || next > G_N_ELEMENTS(stops) ? 0 : next;
    if (workbench->tour_stop == 0)
        return true;
    if (verb == START)
        workbench_run(workbench, "sample zip-stream.traces");
    for (const char *const *command = stops[next - 1].commands; *command; command++)
        workbench_run(workbench, "%s", *command);
    return true;
}

const WorkbenchPart tour_part = {
    .actions = (const Action[]){{"tour", "[start|next|back|stop]", "Take a five-minute guided tour",
                                 run_tour, 0, 1, .completion = COMPLETE_CHOICES},
                                {0}},
    .bindings =
        (const Binding[]){{">", "tour next", .help = "The tour's next stop; :tour starts it"},
                          {"<", "tour back", .help = ""},
                          {0}},
};
