#include "base/constants.h"

ww_constants ww_fitted_constants(void) {
    return (ww_constants){
#define CONSTANT(name, value, low, high, unit) .name = (float)(value),
#include "base/constants.def"
#undef CONSTANT
    };
}
