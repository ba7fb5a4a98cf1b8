#include "climate/survey.h"

#include "climate/model.h"

enum {
    SLICES = 64 // summed apart and then in order, so that threads change no bit
};

typedef struct tally {
    double sum, area;
} tally;

static void add_row(tally *total, const ww_model *model, ww_land_measure *measure, int row,
                    int column_step) {
    const ww_terrain *view = &model->terrains.view;
    const ww_bounds bounds = view->bounds;
    const double lat_deg = ww_lat_deg_of_row(bounds, view->height, row);
    const double pixel_area = ww_cos_deg(lat_deg);
    for (int column = column_step / 2; column < view->width; column += column_step) {
        const size_t pixel = (size_t)row * view->width + column;
        if (view->land[pixel] && !(view->lake && view->lake[pixel])) {
            const double lon_deg = ww_lon_deg_of_column(bounds, view->width, column);
            const ww_ground ground = {view->elevation_m[pixel], true};
            total->sum += pixel_area * measure(model, lat_deg, lon_deg, ground);
            total->area += pixel_area;
        }
    }
}

double ww_land_mean(const ww_model *model, ww_land_measure *measure, int most_across) {
    const ww_terrain *view = &model->terrains.view;
    const int row_step = 1 + view->height / most_across;
    const int column_step = 1 + view->width / most_across;
    tally slices[SLICES];
#pragma omp parallel for
    for (int slice = 0; slice < SLICES; slice++) {
        tally part = {0};
        for (int row = row_step / 2 + slice * row_step; row < view->height;
             row += SLICES * row_step) {
            add_row(&part, model, measure, row, column_step);
        }
        slices[slice] = part;
    }
    tally total = {0};
    for (int slice = 0; slice < SLICES; slice++) {
        total.sum += slices[slice].sum;
        total.area += slices[slice].area;
    }
    return total.area > 0 ? total.sum / total.area : 0;
}
