#include "weather/bands.h"

#include <string.h>

static const float front_reach = 5.2F; // in the storm's radii
static const float cyclone_reach = 3;
static const float eye_wall = 0.17F;

// In a storm's radii, downstream and poleward, so that every low turns anticlockwise.
typedef struct storm_view {
    ww_vector downstream, poleward;
} storm_view;

static storm_view view_of(const ww_storm *storm, float spin) {
    const ww_vector east = ww_unit_vector(ww_cross((ww_vector){0, 0, 1}, storm->place));
    return (storm_view){
        ww_scaled(east, spin / storm->radius_rad),
        ww_scaled(ww_cross(storm->place, east), storm->turn * spin / storm->radius_rad)};
}

WW_INLINE bool reaches(const ww_storm *storm, float radii, const ww_points *points) {
    const ww_vector place = storm->place;
    float nearest = -1;
#pragma omp simd reduction(max : nearest)
    for (int i = 0; i < points->count; i++) {
        nearest = ww_max(nearest, ww_dot(ww_point_at(points, i), place));
    }
    return 2 * (1 - nearest) < ww_square(radii * storm->radius_rad);
}

WW_INLINE float radii_from(const ww_storm *storm, ww_vector point) {
    const ww_vector chord = ww_moved(point, storm->place, -1);
    return sqrtf(ww_dot(chord, chord)) / storm->radius_rad;
}

// Within half a turn either way, of an angle that is less than 64 turns below 0.
WW_INLINE float wrapped(float angle) {
    const float turns = angle / (2 * (float)WW_PI) + 64.5F;
    return (turns - (float)(int)turns - 0.5F) * 2 * (float)WW_PI;
}

// In the storm's radii: widest in the comma's head, and narrow at its tip and along its tail.
WW_INLINE float front_width(float r) {
    const float tail = 0.17F;
    const float head = 0.5F;
    const float head_r = 1.35F;
    const float head_length = 0.8F;
    return ww_mix(tail, head, ww_gaussian(r - head_r, head_length)) * ww_smoothstep(-0.5F, 1.1F, r);
}

// A comma: a spiral whose head winds tighter with age, and whose tail trails toward the equator.
// Its back edge is sharp, with dry air sinking behind it.
WW_INLINE void add_front(const ww_storm *storm, storm_view view, const ww_points *points,
                         ww_bands *restrict bands) {
    const float core = 0.55F;
    const float young_winding = 3.6F;
    const float old_winding = 8.5F;
    const float back_edge = 0.35F; // these three are shares of the front's width
    const float slot_behind = 1.1F;
    const float slot_width = 0.75F;
    const float slot_sinking = 0.75F;
    const float most_order = 0.4F;
    const float winding = ww_mix(young_winding, old_winding, storm->age);
    const float tail_angle = -(float)WW_PI + ww_mix(-0.5F, 0.2F, storm->quirk);
    const float length = front_reach * ww_mix(0.8F, 1, storm->quirk);
    WW_EACH_POINT(i, points->count) {
        const ww_vector point = ww_point_at(points, i);
        const float r = radii_from(storm, point);
        const float angle = ww_angle(ww_dot(point, view.poleward), ww_dot(point, view.downstream));
        const float ahead_rad = wrapped(angle - tail_angle - winding / (r + core));
        const float pitch = r * winding / ww_square(r + core);
        const float ahead = ahead_rad * r / sqrtf(1 + pitch * pitch) / front_width(r);
        const float band = ww_gaussian(ahead, ahead > 0 ? 1 : back_edge);
        const float slot = ww_gaussian(ahead + slot_behind, slot_width) * (1 - band);
        // It ends smoothly at the tail, at the middle, and half a turn from the band.
        const float weight = storm->strength * ww_smoothstep(length, length / 2, r) *
                             ww_smoothstep(0, core / 3, r) *
                             ww_smoothstep((float)WW_PI, 2, fabsf(ahead_rad));
        bands->lift[i] += weight * (band - slot_sinking * slot);
        bands->order[i] = ww_max(bands->order[i], most_order * ww_min(weight, 1) * (band + slot));
    }
}

// A shield of cloud round the eye, then two logarithmic arms, one the stronger, in air that sinks
// more the farther out it is.
static float cyclone_lift(float r, float angle) {
    const float winding = 2.6F;
    const float shield_r = 0.6F;
    const float shield_lift = 2.2F;
    const float sinking = 0.3F;
    const float phase = angle + winding * ww_log(r + eye_wall);
    const float arms = 0.7F * cosf(2 * phase) + 0.35F * cosf(phase);
    return ww_mix(arms + sinking * (1 - r), shield_lift, ww_gaussian(r, shield_r));
}

static void add_cyclone(const ww_storm *storm, storm_view view, const ww_points *points,
                        ww_bands *bands) {
    const float wall_m_per_s = 40;
    const float depth_hpa = 50;
    const float most_order = 0.7F;
    const float most_twist_rad = 2;
    const float turns_in_life = 3;
    const float force = storm->cyclone * ww_min(storm->strength, 1);
    const float eye_force = ww_smoothstep(0.45F, 0.7F, force);
    const float arm_angle = 2 * (float)WW_PI * turns_in_life * (storm->quirk - storm->age);
    for (int i = 0; i < points->count; i++) {
        const ww_vector point = ww_point_at(points, i);
        const float r = radii_from(storm, point);
        if (r >= cyclone_reach) {
            continue;
        }
        const float weight = force * ww_smoothstep(cyclone_reach, cyclone_reach / 2, r);
        const float angle = ww_angle(ww_dot(point, view.poleward), ww_dot(point, view.downstream));
        bands->lift[i] += weight * cyclone_lift(r, angle + arm_angle);
        bands->order[i] = ww_max(bands->order[i], most_order * weight);
        bands->eye[i] = ww_max(bands->eye[i], eye_force * ww_smoothstep(eye_wall, eye_wall / 3, r));
        bands->pressure_hpa[i] -= weight * depth_hpa / (1 + ww_square(r / (2 * eye_wall)));
        const ww_vector onward = ww_scaled(ww_cross(storm->place, point), storm->turn);
        const float m_per_s_per_radius =
            weight * wall_m_per_s * 2 * eye_wall / (r * r + eye_wall * eye_wall);
        ww_set_point(
            &bands->wind, i,
            ww_moved(ww_point_at(&bands->wind, i), onward, m_per_s_per_radius / storm->radius_rad));
        const float turned = most_twist_rad * weight * ww_gaussian(r, 1);
        const ww_vector twist = ww_moved(ww_scaled(onward, -sinf(turned)),
                                         ww_moved(point, storm->place, -1), cosf(turned) - 1);
        ww_set_point(&bands->twist, i, ww_moved(ww_point_at(&bands->twist, i), twist, 1));
    }
}

WW_VECTORISED void ww_find_bands(const ww_storms *storms, const ww_setting *setting,
                                 const ww_points *places, const ww_points *bent, ww_bands *bands) {
    memset(bands, 0, sizeof *bands);
    for (const ww_storm *storm = storms->now; storm < storms->now + storms->count; storm++) {
        if (storm->kind == WW_STORM_LOW && reaches(storm, front_reach, bent)) {
            add_front(storm, view_of(storm, setting->spin), bent, bands);
        } else if (storm->cyclone > 0.01F && reaches(storm, cyclone_reach, places)) {
            add_cyclone(storm, view_of(storm, setting->spin), places, bands);
        }
    }
}
