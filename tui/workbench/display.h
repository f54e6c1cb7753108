#ifndef DISPLAY_H
#define DISPLAY_H
#include "settings.h"

extern const SettingGroup display_settings; /* --ascii */

void display_apply(const Settings *settings);
#endif
