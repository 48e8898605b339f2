package level_test

import (
	"fmt"
	"log"

	"github.com/reins/reins/physics/level"
)

// Take the door out of a level, so that it can be a body of its own. A game would call [level.ReadFile] with a path.
func Example() {
	house, err := level.Parse("house.obj", []byte(`
o floor
v 0 0 0
v 0 0 4
v 4 0 4
v 4 0 0
f 1 2 3 4
o door
v 1 0 0
v 1 2 0
v 0 2 0
f 1 5 6 7
`))
	if err != nil {
		log.Fatal(err)
	}
	door, err := house.Object("door")
	if err != nil {
		log.Fatal(err)
	}
	rest, err := house.Without("door")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(house.Names(), door.Area(), rest.Area())
	// Output: [floor door] 2 16
}
