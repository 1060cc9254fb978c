package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// line makes a mesh with the one axis "x".
func line(devices ...*client.Device) (*sharding.Mesh, error) {
	ids := tabulate(len(devices), func(i int) sharding.DeviceID { return devices[i].ID() })
	return sharding.NewMesh(ids, sharding.Axis{Name: "x", Size: len(ids)})
}

// shardedProduct multiplies square matrices that are both split by rows, which takes
// communication. The shardings come from Go or, with shardy, from the program.
func shardedProduct(s *session, shardy bool, devices ...*client.Device) error {
	mesh, err := line(devices...)
	if err != nil {
		return err
	}
	rows, err := sharding.New(mesh, sharding.Spec{{"x"}, nil})
	if err != nil {
		return err
	}
	n := 2 * mesh.Size()
	declaration, attribute, options := "", "", []client.CompileOption{client.WithMesh(mesh)}
	if shardy {
		declaration, attribute = fmt.Sprintf(`sdy.mesh @mesh = <["x"=%d]>`, mesh.Size()), `{sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}`
	} else {
		options = append(options, client.WithInputShardings(rows, rows), client.WithOutputShardings(rows))
	}
	exe, err := s.compile(fmt.Sprintf(`module {
		%[3]s
		func.func @main(%%a: %[1]s %[2]s, %%b: %[1]s %[2]s) -> (%[1]s %[2]s) {
			%%p = stablehlo.dot_general %%a, %%b, contracting_dims = [1] x [0] : (%[1]s, %[1]s) -> %[1]s
			return %%p : %[1]s
		}
	}`, fmt.Sprintf("tensor<%dx%dxf32>", n, n), attribute, declaration), options...)
	if err != nil {
		return err
	}

	a, b := numbers(n*n, int(devices[0].ID())), numbers(n*n, 5)
	x, errX := client.Distribute(s.client, rows, a, n, n)
	y, errY := client.Distribute(s.client, rows, b, n, n)
	if err := cmp.Or(errX, errY); err != nil {
		return err
	}
	results, err := exe.ExecuteArrays(s.ctx, x, y)
	if err != nil {
		return err
	}
	want, shards := matmul(a, b, n, n, n), results[0].Shards()
	if len(shards) != len(devices) {
		return fmt.Errorf("the product over %v has %d shards", mesh, len(shards))
	}
	for _, shard := range shards {
		position := slices.Index(devices, shard.Device())
		what := fmt.Sprintf("the product's rows on %v of %v", shard.Device(), mesh)
		if position < 0 {
			return fmt.Errorf("%s lie outside the mesh", what)
		}
		if err := holds(s, what, shard, want[position*2*n:][:2*n]); err != nil {
			return err
		}
	}
	whole, err := client.Gather[float32](s.ctx, results[0])
	if err != nil {
		return err
	}
	return same("the gathered product", whole, want)
}

func checkSharding(s *session) error { return shardedProduct(s, false, s.devices...) }

func checkShardy(s *session) error { return shardedProduct(s, true, s.devices...) }

// checkSubMeshes runs two meshes at once, one in reverse, where positions and ids differ.
func checkSubMeshes(s *session) error {
	last := len(s.devices) - 1
	var group errgroup.Group
	group.Go(func() error { return shardedProduct(s, false, s.devices[0], s.devices[1]) })
	group.Go(func() error { return shardedProduct(s, false, s.devices[last], s.devices[last-1]) })
	return group.Wait()
}

// collectivesProgram takes N numbers in each of N replicas.
const collectivesProgram = `func.func @main(%x: tensor<$Nxf32>) -> (tensor<$Nxf32>, tensor<$SQUARExf32>, tensor<1xf32>, tensor<$Nxf32>, tensor<$Nxf32>) {
	%reduced = "stablehlo.all_reduce"(%x) $SUM {$GROUPS} : (tensor<$Nxf32>) -> tensor<$Nxf32>
	%gathered = "stablehlo.all_gather"(%x) {all_gather_dim = 0 : i64, $GROUPS} : (tensor<$Nxf32>) -> tensor<$SQUARExf32>
	%scattered = "stablehlo.reduce_scatter"(%x) $SUM {scatter_dimension = 0 : i64, $GROUPS} : (tensor<$Nxf32>) -> tensor<1xf32>
	%exchanged = "stablehlo.all_to_all"(%x) {split_dimension = 0 : i64, concat_dimension = 0 : i64, split_count = $N : i64, $GROUPS} : (tensor<$Nxf32>) -> tensor<$Nxf32>
	%shifted = "stablehlo.collective_permute"(%x) {source_target_pairs = dense<[$PAIRS]> : tensor<$Nx2xi64>} : (tensor<$Nxf32>) -> tensor<$Nxf32>
	return %reduced, %gathered, %scattered, %exchanged, %shifted : tensor<$Nxf32>, tensor<$SQUARExf32>, tensor<1xf32>, tensor<$Nxf32>, tensor<$Nxf32>
}`

const sumRegion = `({
	^bb0(%a: tensor<f32>, %b: tensor<f32>):
		%sum = stablehlo.add %a, %b : tensor<f32>
		stablehlo.return %sum : tensor<f32>
	})`

func checkCollectives(s *session) error {
	n := len(s.devices)
	list := func(item func(i int) string) string { return strings.Join(tabulate(n, item), ", ") }
	program := strings.NewReplacer("$N", fmt.Sprint(n), "$SQUARE", fmt.Sprint(n*n), "$SUM", sumRegion,
		"$GROUPS", fmt.Sprintf("replica_groups = dense<[[%s]]> : tensor<1x%dxi64>", list(func(i int) string { return fmt.Sprint(i) }), n),
		"$PAIRS", list(func(i int) string { return fmt.Sprintf("[%d, %d]", i, (i+1)%n) }),
	).Replace(collectivesProgram)
	assignment, err := sharding.NewAssignment(n, 1, tabulate(n, func(i int) sharding.DeviceID { return s.devices[i].ID() }))
	if err != nil {
		return err
	}
	exe, err := s.compile(program, client.WithAssignment(assignment))
	if err != nil {
		return err
	}

	all := tabulate(n*n, func(i int) float32 { return float32(i + 1) })
	own := func(replica int) []float32 { return all[replica*n:][:n] }
	var args [][]*client.Buffer
	for _, device := range exe.Devices() {
		x, err := client.FromSlice(device, own(slices.Index(s.devices, device)), n)
		if err != nil {
			return err
		}
		args = append(args, []*client.Buffer{x})
	}
	results, err := exe.ExecuteDevices(s.ctx, client.ExecuteOptions{}, args)
	if err != nil {
		return err
	}
	sums := matmul(tabulate(n, func(int) float32 { return 1 }), all, 1, n, n)
	for i, device := range exe.Devices() {
		replica, on, got := slices.Index(s.devices, device), fmt.Sprint(" on ", device), results[i]
		if err := cmp.Or(
			holds(s, "all_reduce"+on, got[0], sums),
			holds(s, "all_gather"+on, got[1], all),
			holds(s, "reduce_scatter"+on, got[2], sums[replica:][:1]),
			holds(s, "all_to_all"+on, got[3], tabulate(n, func(from int) float32 { return own(from)[replica] })),
			holds(s, "collective_permute"+on, got[4], own((replica+n-1)%n)),
		); err != nil {
			return err
		}
	}
	return nil
}
