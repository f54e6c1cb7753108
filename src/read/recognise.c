#include "read/reader.h"

const SmFormat *sm_format_choose(const SmInput *input, G_GNUC_UNUSED const SmReadOptions *options,
                                 G_GNUC_UNUSED GError **error)
{
    return sm_dsm_format.recognises(input) ? &sm_dsm_format : &sm_plain_format;
}
