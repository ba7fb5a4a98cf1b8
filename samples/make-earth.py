#!/usr/bin/python3
"""Makes earth.tif, beside this script, from ETOPO5.

Needs Debian's ferret-datasets, gdal-bin, python3-netcdf4 and python3-scipy.
"""

import subprocess
import tempfile
from pathlib import Path

import netCDF4
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

SOURCE = "/usr/share/ferret-vis/data/etopo5.cdf"
SHALLOWEST_SEA_M = -200  # a hollow that is cut off from the ocean and shallower than this is land
CASPIAN_SURFACE_M = -28
FLOOR_STEP_M = 100  # the sea floor is only drawn, and compresses far better in steps


def points(degrees: float) -> int:
    return round(degrees * 12)


def window(south: float, north: float, west: float, east: float) -> tuple[slice, slice]:
    return (slice(points(90 - north), points(90 - south)),
            slice(points(west + 180), points(east + 180)))


def find_sea(height: NDArray[np.float64]) -> NDArray[np.bool_]:
    below = height < 0
    caspian = window(36, 52, 44, 58)
    below[caspian] = height[caspian] < CASPIAN_SURFACE_M
    hollows, count = ndimage.label(below, np.ones((3, 3)))
    is_sea = ndimage.minimum(height, hollows, np.arange(count + 1)) < SHALLOWEST_SEA_M
    is_sea[hollows[:, [0, -1]]] = True  # shallow seas that the date line cuts off
    sea: NDArray[np.bool_] = below & is_sea[hollows]
    return sea


def cell_means(field: NDArray[np.float64]) -> NDArray[np.float64]:
    """Quarter-degree means. ETOPO5's points lie on the cells' edges, so those count half."""
    field = np.hstack([field, field[:, :1]])
    for _ in range(2):
        field = ((field[:-1:3] / 2 + field[1::3] + field[2::3] + field[3::3] / 2) / 3).T
    return field


def main() -> None:
    with netCDF4.Dataset(SOURCE) as file:
        height = np.roll(np.array(file["ROSE"][::-1], float), points(180), axis=1)
    sea = find_sea(height)
    sea_share = cell_means(sea.astype(float))
    land_m = cell_means(np.where(sea, 0.0, height)) / np.maximum(1 - sea_share, 1e-9)
    floor_m = cell_means(np.where(sea, height, 0.0)) / np.maximum(sea_share, 1e-9)
    cells = np.where(sea_share <= 0.5, np.maximum(np.round(land_m), 1),
                     np.minimum(np.round(floor_m / FLOOR_STEP_M) * FLOOR_STEP_M, -20))

    with tempfile.TemporaryDirectory() as folder:
        grid = Path(folder) / "earth.asc"
        np.savetxt(grid, cells, "%d", comments="",
                   header="ncols 1440\nnrows 720\nxllcorner -180\nyllcorner -90\ncellsize 0.25")
        subprocess.run(["gdal_translate", "-q", "-ot", "Int16", "-a_srs", "EPSG:4326",
                        "-co", "COMPRESS=DEFLATE", "-co", "PREDICTOR=2", "-co", "BLOCKYSIZE=90",
                        grid, Path(__file__).with_name("earth.tif")], check=True)


if __name__ == "__main__":
    main()
