// An explanation on standard output.
#ifndef WW_CLI_EXPLAIN_REPORT_H
#define WW_CLI_EXPLAIN_REPORT_H

#include "climate/explain/explain.h"

void ww_print_explanation(const ww_world *world, const ww_explanation *about);

// Its figures are metric, whatever the units of its sentences.
ww_status ww_print_explanation_json(const ww_world *world, const ww_explanation *about,
                                    ww_error *error);

#endif
