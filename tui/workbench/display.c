#include "display.h"
#include "draw/glyphs.h"

typedef struct {
    bool ascii;
} DisplayOptions;

static const Setting display[] = {
    {"ascii", SETTING_FLAG, offsetof(DisplayOptions, ascii), .help = "Draw with ASCII alone"},
    {0},
};

const SettingGroup display_settings = {"Display", display, NULL, sizeof(DisplayOptions)};

void display_apply(const Settings *settings)
{
    const DisplayOptions *options = settings_values(settings, &display_settings);
    glyphs_use_ascii(options->ascii);
}
