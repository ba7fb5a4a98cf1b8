#include "render/map/titles.h"

#include "base/calendar.h"
#include "render/layers/layers.h"

static const char *style_title(const ww_scene *scene) {
    const ww_style style = scene->params.style;
    if (style == WW_STYLE_PARCHMENT) {
        return ww_bounds_wrap(scene->model->terrains.view.bounds) ? "The Known World"
                                                                  : "The Known Lands";
    }
    return style == WW_STYLE_SATELLITE ? "Seen from orbit" : "Terrain by the hex";
}

static ww_label time_shown(const ww_scene_params *params) {
    const ww_layer_kind *kind = ww_layer_kind_of(params->layer);
    const int month = ww_month_shown(params, params->layer);
    if (params->layer == WW_LAYER_CLOUDS) {
        ww_calendar calendar;
        (void)ww_read_calendar(&params->calendar, &calendar, NULL);
        return ww_date_words(&calendar, ww_day_shown(params));
    }
    if (ww_shows_seasons(params)) {
        return ww_label_of("The four seasons");
    }
    if (month != WW_WHOLE_YEAR && (kind->whole_year || params->layer == WW_LAYER_BIOMES)) {
        return ww_label_of("%s", ww_month_name(month));
    }
    return ww_label_of("%s", kind->whole_year ? kind->whole_year : "");
}

static double add_subject_titles(ww_sheet *sheet, const char *own_title,
                                 const ww_map_subject *subject) {
    const ww_label both = ww_label_of("%s  ·  %s", subject->title.text, subject->subtitle.text);
    return own_title[0] ? ww_sheet_add_titles(sheet, own_title, both.text)
                        : ww_sheet_add_titles(sheet, subject->title.text, subject->subtitle.text);
}

// Under the user's own title, the subtitle says what the default title would have.
double ww_add_map_titles(ww_sheet *sheet, const ww_scene *scene, const ww_map_subject *subject) {
    const ww_scene_params *params = &scene->params;
    const ww_layer_kind *kind = ww_layer_kind_of(params->layer);
    const char *own_title = ww_own_title(scene);
    if (subject) {
        return add_subject_titles(sheet, own_title, subject);
    }
    const bool style_alone = params->layer == WW_LAYER_BIOMES && params->style != WW_STYLE_ATLAS;
    const char *what = own_title[0] && !style_alone ? kind->title : "";
    const ww_label when = time_shown(params);
    const char *usual = style_alone ? style_title(scene) : kind->title;
    return ww_sheet_add_titles(
        sheet, own_title[0] ? own_title : usual,
        ww_label_of("%s%s%s", what, what[0] && when.text[0] ? "  ·  " : "", when.text).text);
}
