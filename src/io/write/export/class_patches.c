#include "io/write/export/class_patches.h"

#include <gdal_alg.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>

#include "io/files/libraries.h"

typedef struct tracing {
    const ww_class_raster *raster;
    const ww_progress *progress;
    ww_patch_visitor *visit;
    void *context;
    int value; // of the patch in hand
    bool cancelled, failed;
} tracing;

typedef struct point {
    double x, y;
} point;

static int class_at(const ww_class_raster *raster, int column, int row) {
    const bool inside = column >= 0 && column < raster->columns && row >= 0 && row < raster->rows;
    return inside ? raster->classes[(size_t)row * raster->columns + column] : -1;
}

// Whether three or more borders meet at this corner of the cells, or it is a corner of the map.
static bool is_junction(const ww_class_raster *raster, int x, int y) {
    const int around[] = {class_at(raster, x - 1, y - 1), class_at(raster, x, y - 1),
                          class_at(raster, x, y), class_at(raster, x - 1, y)};
    int borders = 0;
    for (int i = 0; i < 4; i++) {
        borders += around[i] != around[(i + 1) % 4];
    }
    return borders > 2 || (x % raster->columns == 0 && y % raster->rows == 0);
}

typedef struct waypoint {
    point at;
    bool junction;
} waypoint;

// The middle of each cell's edge, and the junctions. That turns stairs into slopes, and depends
// only on the cells nearby, so the patches on both sides agree.
static GArray *waypoints_of(const ww_class_raster *raster, OGRGeometryH stairs) {
    GArray *path = g_array_new(false, false, sizeof(waypoint));
    for (int i = 1; i < OGR_G_GetPointCount(stairs); i++) {
        int x = (int)OGR_G_GetX(stairs, i - 1);
        int y = (int)OGR_G_GetY(stairs, i - 1);
        const int across = (int)OGR_G_GetX(stairs, i) - x;
        const int down = (int)OGR_G_GetY(stairs, i) - y;
        const int steps = abs(across) + abs(down);
        for (int step = 0; step < steps; step++) {
            const int right = across / steps;
            const int lower = down / steps;
            const waypoint corner = {{x, y}, true};
            const waypoint middle = {{x + right / 2.0, y + lower / 2.0}, false};
            if (is_junction(raster, x, y)) {
                g_array_append_val(path, corner);
            }
            g_array_append_val(path, middle);
            x += right;
            y += lower;
        }
    }
    return path;
}

static OGRGeometryH smooth_ring(const ww_class_raster *raster, OGRGeometryH stairs) {
    g_autoptr(GArray) path = waypoints_of(raster, stairs);
    OGRGeometryH ring = OGR_G_CreateGeometry(wkbLinearRing);
    for (guint i = 0; i < path->len; i++) {
        const point before = g_array_index(path, waypoint, (i + path->len - 1) % path->len).at;
        const point after = g_array_index(path, waypoint, (i + 1) % path->len).at;
        const waypoint here = g_array_index(path, waypoint, i);
        const bool bends = (here.at.x - before.x) * (after.y - here.at.y) !=
                           (here.at.y - before.y) * (after.x - here.at.x);
        if (bends || here.junction) {
            OGR_G_AddPoint_2D(ring, here.at.x, here.at.y);
        }
    }
    return ring;
}

static OGRGeometryH smooth_polygon(const ww_class_raster *raster, OGRGeometryH stairs) {
    OGRGeometryH polygon = OGR_G_CreateGeometry(wkbPolygon);
    for (int i = 0; i < OGR_G_GetGeometryCount(stairs); i++) {
        OGR_G_AddGeometryDirectly(polygon, smooth_ring(raster, OGR_G_GetGeometryRef(stairs, i)));
    }
    OGR_G_CloseRings(polygon);
    return polygon;
}

// Takes the shape. Cutting can leave stray lines and points beside the polygons.
static void hand_over(tracing *trace, OGRGeometryH shape) {
    if (!shape) {
        trace->failed = true;
        return;
    }
    const bool single = OGR_G_GetGeometryType(shape) == wkbPolygon;
    for (int i = 0; i < (single ? 1 : OGR_G_GetGeometryCount(shape)); i++) {
        OGRGeometryH part = single ? shape : OGR_G_GetGeometryRef(shape, i);
        if (OGR_G_GetGeometryType(part) == wkbPolygon && !OGR_G_IsEmpty(part)) {
            trace->visit(trace->context, trace->value, part);
        }
    }
    OGR_G_DestroyGeometry(shape);
}

static OGRGeometryH part_between(OGRGeometryH shape, double left, double right, double bottom) {
    OGRGeometryH ring = OGR_G_CreateGeometry(wkbLinearRing);
    OGR_G_AddPoint_2D(ring, left, -1);
    OGR_G_AddPoint_2D(ring, right, -1);
    OGR_G_AddPoint_2D(ring, right, bottom + 1);
    OGR_G_AddPoint_2D(ring, left, bottom + 1);
    OGRGeometryH box = OGR_G_CreateGeometry(wkbPolygon);
    OGR_G_AddGeometryDirectly(box, ring);
    OGR_G_CloseRings(box);
    OGRGeometryH part = OGR_G_Intersection(shape, box);
    OGR_G_DestroyGeometry(box);
    return part;
}

static void finish_patch(tracing *trace, OGRGeometryH stairs) {
    const double seam = trace->raster->seam;
    OGRGeometryH smooth = smooth_polygon(trace->raster, stairs);
    OGRGeometryH valid = OGR_G_MakeValid(smooth); // a ring may touch itself at a junction
    OGR_G_DestroyGeometry(smooth);
    OGREnvelope extent;
    OGR_G_GetEnvelope(stairs, &extent);
    if (valid && extent.MinX < seam && extent.MaxX > seam) {
        hand_over(trace, part_between(valid, -1, seam, extent.MaxY));
        hand_over(trace, part_between(valid, seam, extent.MaxX + 1, extent.MaxY));
        OGR_G_DestroyGeometry(valid);
    } else {
        hand_over(trace, valid);
    }
}

static bool report(tracing *trace, const char *step, double share_done) {
    trace->cancelled =
        trace->cancelled || ww_report(trace->progress, step, fmin(share_done, 1), NULL) != WW_OK;
    return !trace->cancelled;
}

static int CPL_STDCALL report_tracing(double share_done, const char *message, void *trace) {
    (void)message;
    return report(trace, "tracing", share_done);
}

static void finish_patches(tracing *trace, OGRLayerH layer) {
    const double count = (double)OGR_L_GetFeatureCount(layer, true);
    OGR_L_ResetReading(layer);
    for (int done = 0; done < count && report(trace, "writing", done / count); done++) {
        OGRFeatureH feature = OGR_L_GetNextFeature(layer);
        trace->value = OGR_F_GetFieldAsInteger(feature, 0);
        finish_patch(trace, OGR_F_GetGeometryRef(feature));
        OGR_F_Destroy(feature);
    }
}

static void trace_into(tracing *trace, GDALDatasetH cells, GDALDatasetH shapes) {
    const ww_class_raster *raster = trace->raster;
    GDALRasterBandH band = GDALGetRasterBand(cells, 1);
    OGRLayerH layer = GDALDatasetCreateLayer(shapes, "patches", NULL, wkbPolygon, NULL);
    OGRFieldDefnH field = OGR_Fld_Create("class", OFTInteger);
    GDALSetGeoTransform(cells, (double[]){0, 1, 0, 0, 0, 1});
    trace->failed =
        OGR_L_CreateField(layer, field, true) != OGRERR_NONE ||
        GDALRasterIO(band, GF_Write, 0, 0, raster->columns, raster->rows, raster->classes,
                     raster->columns, raster->rows, GDT_Byte, 0, 0) != CE_None ||
        GDALPolygonize(band, band, layer, 0, NULL, report_tracing, trace) != CE_None;
    OGR_Fld_Destroy(field);
    if (!trace->failed) {
        finish_patches(trace, layer);
    }
}

// The driver of layers in memory has no call of its own in GDAL's C interface.
static void *register_drivers(void *unused) {
    ww_register_drivers(); // first, or another thread could register the same ones at once
    GDALAllRegister();
    return unused;
}

ww_status ww_visit_patches(const ww_class_raster *raster, const ww_progress *progress,
                           ww_patch_visitor *visit, void *context, ww_error *error) {
    static GOnce registered = G_ONCE_INIT;
    CPLPushErrorHandler(CPLQuietErrorHandler);
    g_once(&registered, register_drivers, NULL);
    tracing trace = {raster, progress, visit, context, .failed = true};
    GDALDatasetH cells = GDALCreate(GDALGetDriverByName("MEM"), "", raster->columns, raster->rows,
                                    1, GDT_Byte, NULL);
    GDALDatasetH shapes = GDALCreate(GDALGetDriverByName("Memory"), "", 0, 0, 0, GDT_Unknown, NULL);
    if (cells && shapes) {
        trace_into(&trace, cells, shapes);
    }
    GDALClose(cells);
    GDALClose(shapes);
    CPLPopErrorHandler();
    if (trace.cancelled) {
        return ww_fail(error, WW_CANCELLED, "cancelled");
    }
    return trace.failed
               ? ww_fail(error, WW_BAD_FILE, "cannot trace the polygons: %s; try a smaller {width}",
                         CPLGetLastErrorMsg())
               : WW_OK;
}
