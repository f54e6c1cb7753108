#include "reading.h"

static const Setting settings[] = {{0}};

const SettingGroup reading_settings = {
    .title = "Reading", .settings = settings, .size = sizeof(SmReadOptions)};
