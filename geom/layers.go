package geom

// Layers is a set of up to 32 layers, whose meanings are the game's. Colliders and pointer targets are on some, and
// cameras and queries can ignore some.
type Layers uint32
