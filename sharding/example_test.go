package sharding_test

import (
	"fmt"
	"log"

	"github.com/pjrtgo/pjrtgo/sharding"
)

func Example() {
	mesh, err := sharding.NewMesh([]sharding.DeviceID{7, 5, 6, 4},
		sharding.Axis{Name: "data", Size: 2}, sharding.Axis{Name: "model", Size: 2})
	if err != nil {
		log.Fatal(err)
	}
	s, err := sharding.New(mesh, sharding.Spec{{"model"}, nil})
	if err != nil {
		log.Fatal(err)
	}
	sdy, err := s.SDY("mesh", 2)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s)
	fmt.Println(s.HLO())
	fmt.Println(sdy)
	// Output:
	// [model,_] over data=2,model=2 on devices 7,5,6,4
	// {devices=[2,1,2]<=[2,2]T(1,0) last_tile_dim_replicate}
	// #sdy.sharding<@mesh, [{"model"}, {}]>
}

func ExampleSharding_Tile() {
	s := split(mesh("4,5,6,7", "x=4"), "x")
	fmt.Println("shard shape", must(s.ShardShape([]int{5})))
	for _, id := range s.Mesh().Devices() {
		tile := must(s.Tile(id, []int{5}))
		fmt.Println("device", id, "holds", tile.Size, "from", tile.Start)
	}
	// Output:
	// shard shape [2]
	// device 4 holds [2] from [0]
	// device 5 holds [2] from [2]
	// device 6 holds [1] from [4]
	// device 7 holds [0] from [5]
}

func ExampleSharding_Picture() {
	s := split(mesh("0..7", "data=2,stage=2,model=2"), "data,model")
	fmt.Print(must(s.Picture([]int{4, 5})))
	// Output:
	// +-------------+-------------+
	// | devices 0,2 | devices 1,3 |
	// | [0:2, 0:3]  | [0:2, 3:5]  |
	// +-------------+-------------+
	// | devices 4,6 | devices 5,7 |
	// | [2:4, 0:3]  | [2:4, 3:5]  |
	// +-------------+-------------+
}

func ExampleMesh_Sub() {
	m := mesh("0..7", "stage=2,model=4")
	fmt.Println(must(m.Sub("stage", 1)))
	fmt.Println(must(m.Slice("model", 1, 3)))
	fmt.Println(must(m.Groups("stage")))
	// Output:
	// model=4 on devices 4,5,6,7
	// stage=2,model=2 on devices 1,2,5,6
	// [[0 4] [1 5] [2 6] [3 7]]
}

func ExampleParseHLO() {
	// The text counts positions; the mesh says which devices those are.
	fmt.Println(must(sharding.ParseHLO("{devices=[2,2]0,2,1,3}", mesh("6,1,3,5", "x=2,y=2"))))
	// Output: [y,x] over x=2,y=2 on devices 6,1,3,5
}
