#ifndef READING_H
#define READING_H
#include "read/read.h"
#include "settings.h"

extern const SettingGroup reading_settings; /* SmReadOptions */
#endif
