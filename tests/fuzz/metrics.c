#include "triage/triage.h"
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    const int file = memfd_create("table", 0);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    const bool written = write(file, bytes, length) == (ssize_t)length;
    g_autoptr(SmMetricTable) table = written ? sm_metric_table_read(path, NULL, NULL, NULL) : NULL;
    close(file);
    if (!table)
        return 0;
    const SmTriageOptions options = SM_TRIAGE_DEFAULTS;
    sm_triage_free(sm_triage(NULL, table, &options, NULL));
    sm_triage_free(sm_triage(table, table, &options, NULL));
    return 0;
}
