//! Remembers recent meshes, so that an editor which builds an edition for every change meshes each drawing once.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::Result;
use crate::grid::kind::{GridKind, Size};
use crate::grid::mesh::Mesh;
use crate::meshing::artwork::Artwork;
use crate::meshing::builder::build_mesh;

/// Over all the remembered meshes. A cell takes about a kilobyte.
const MAX_CACHED_CELLS: usize = 60_000;
const MAX_CACHED_MESHES: usize = 200;

struct CachedMesh {
    artwork: Arc<Artwork>,
    kind: GridKind,
    size: Size,
    mesh: Mesh,
}

/// The most recently used is last.
static MESHES: Mutex<VecDeque<CachedMesh>> = Mutex::new(VecDeque::new());

/// As [`build_mesh`].
pub fn get_mesh(artwork: &Arc<Artwork>, kind: GridKind, size: Size) -> Result<Mesh> {
    let lock = || MESHES.lock().unwrap_or_else(PoisonError::into_inner);
    let is_match = |cached: &CachedMesh| {
        let other = &cached.artwork;
        (cached.kind, cached.size, other.coloring, &other.colors, &other.shapes)
            == (kind, size, artwork.coloring, &artwork.colors, &artwork.shapes)
    };
    let cached = {
        let mut meshes = lock();
        meshes.iter().position(is_match).and_then(|index| meshes.remove(index))
    };
    let mesh = cached.map_or_else(|| build_mesh(artwork, kind, size), |cached| Ok(cached.mesh))?;
    let mut meshes = lock();
    meshes.push_back(CachedMesh { artwork: artwork.clone(), kind, size, mesh: mesh.clone() });
    while meshes.len() > MAX_CACHED_MESHES
        || meshes.iter().map(|cached| cached.mesh.data.cells.len()).sum::<usize>() > MAX_CACHED_CELLS
    {
        meshes.pop_front();
    }
    Ok(mesh)
}
