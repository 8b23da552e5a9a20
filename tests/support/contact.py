"""Exact distances from points to triangles, to measure how a hand lies on a gun."""

import itertools

import numpy as np


def distances(points, triangles):
    low, high = points.min(axis=0) - 0.05, points.max(axis=0) + 0.05
    near = triangles[((triangles.max(axis=1) > low) & (triangles.min(axis=1) < high)).all(axis=1)]
    edges = np.roll(near, -1, axis=1) - near
    normals = np.cross(edges[:, 0], edges[:, 1])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-30
    inwards, squares = np.cross(normals[:, None], edges), (edges**2).sum(axis=-1) + 1e-30

    def distance(point):
        offsets = point - near
        along = np.clip((offsets * edges).sum(axis=-1) / squares, 0, 1)
        to_edges = np.linalg.norm(offsets - along[..., None] * edges, axis=-1)
        is_over = ((offsets * inwards).sum(axis=-1) > 0).all(axis=1)
        return min(
            to_edges.min(initial=1), np.abs((offsets[:, 0] * normals).sum(axis=1))[is_over].min(initial=1)
        )

    return np.array([distance(point) for point in points])


def box(low, high):
    corners = np.array(list(itertools.product(*zip(low, high, strict=True))))
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    return corners[[triangle for a, b, c, d in faces for triangle in ((a, b, c), (a, c, d))]]
