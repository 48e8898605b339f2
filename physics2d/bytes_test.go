package physics2d_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/reins/reins/geom"
	"github.com/reins/reins/physics2d"
)

func TestAGridIsNamedAndOnlyItsChangesAreCarried(t *testing.T) {
	size := geom.V2(16, 16)
	grid := physics2d.Grid{CellSize: size, Tiles: []physics2d.Tile{physics2d.FullTile(physics2d.Solid, size)}}
	for i := range 10_000 {
		grid.Cells = append(grid.Cells, physics2d.PlacedCell{Column: i % 100, Row: i / 100, Cell: physics2d.Cell{Tile: 1}})
	}
	var w, other physics2d.World
	id, _ := w.AddGrid(grid)
	far := physics2d.Cell{Tile: 1, Flip: physics2d.FlipX}
	w.SetCell(id, 5, 5, physics2d.Cell{})
	w.SetCell(id, -70, 300, far)
	data, _ := w.AppendBytes(nil)
	if err := other.SetBytes(data); len(data) > 1000 || err == nil || !strings.Contains(err.Error(), "Expect") {
		t.Fatalf("%d bytes give %v", len(data), err)
	}
	if err := other.Expect(grid); err != nil {
		t.Fatal(err)
	}
	err := other.SetBytes(data)
	if err != nil || other.Hash() != w.Hash() || other.Cell(id, -70, 300) != far || other.Cell(id, 5, 5).Tile != 0 {
		t.Errorf("the copy differs: %v", err)
	}
}

func TestAWorldGivesTheBytesThatItLoadedWhereItsBoundsAreZero(t *testing.T) {
	size := geom.V2(16, 16)
	grid := physics2d.Grid{CellSize: size, Tiles: []physics2d.Tile{physics2d.FullTile(physics2d.Solid, size)}}
	var w, other physics2d.World
	id, _ := w.AddGrid(grid)
	w.SetCell(id, 0, 0, physics2d.Cell{Tile: 1})
	w.SetCell(id, 3, 10, physics2d.Cell{Tile: 1})
	w.SetCell(id, 0, 0, physics2d.Cell{})
	data, _ := w.AppendBytes(nil)
	if err := errors.Join(other.Expect(grid), other.SetBytes(data)); err != nil {
		t.Fatal(err)
	}
	if again, _ := other.AppendBytes(nil); !bytes.Equal(again, data) {
		t.Errorf("it loaded\n%q, and gives\n%q", data, again)
	}
}

func TestEqualHashesGiveEqualHandles(t *testing.T) {
	var fresh, used physics2d.World
	id, _ := used.Add(physics2d.NewBody(physics2d.Solid, physics2d.Rect(geom.XYWH(0, 0, 1, 1))))
	if !used.Remove(id) || fresh.Hash() == used.Hash() {
		t.Error("the hashes are equal, though the next handles differ")
	}
}
