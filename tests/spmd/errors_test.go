package spmd

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
)

func TestMistakesInAMeshOrSpec(t *testing.T) {
	m := must(shared.LocalMesh())
	for want, err := range map[string]error{
		"duplicate device id":        errorOf(sharding.NewMesh(devices(1, 2, 1))),
		"x=3 need 3 devices":         errorOf(shared.Mesh(sharding.Axis{Name: "x", Size: 3})),
		`unknown axis "data"`:        errorOf(sharding.New(m, sharding.Spec{{"data"}})),
		`axis "devices" is repeated`: errorOf(sharding.New(m, sharding.Spec{{"devices"}, {"devices"}})),
	} {
		assert.ErrorContains(t, err, want)
	}
}

func TestMistakesWithArrays(t *testing.T) {
	ctx, program := t.Context(), []byte(negate(""))
	low, high := mesh("x=2,y=2", 0, 1, 2, 3), mesh("x=2,y=2", 4, 5, 6, 7)
	rows, columns, elsewhere := split(low, "x,_"), split(low, "_,x"), split(high, "x,_")
	shuffled := split(mesh("x=2,y=2", 3, 1, 2, 0), "x,_")
	absent := split(must(sharding.NewMesh(append(devices(0), 99999))), "devices,_")
	exe := compile(t, shared, negate(""), client.WithInputShardings(rows))
	a, data := distribute(t, shared, rows, 8, 4), counting(8, 4)
	shards := a.Shards()

	for name, c := range map[string]struct {
		err  error
		want []string
	}{
		"distribute to an unknown id": {errorOf(client.Distribute(shared, absent, data, 8, 4)), []string{"unknown device id 99999"}},
		"compile for an unknown id":   {errorOf(shared.Compile(ctx, program, client.WithMesh(absent.Mesh()))), []string{"unknown device id 99999"}},
		"reshard to an unknown id":    {errorOf(a.Reshard(ctx, absent)), []string{"unknown device id 99999"}},

		"distribute with a wrong rank": {errorOf(client.Distribute(shared, rows, data, 32)), []string{"rank 1", "rank 2"}},
		"compile with a wrong rank":    {errorOf(shared.Compile(ctx, program, client.WithOutputShardings(split(low, "x")))), []string{"result 0", "rank 1", "rank 2"}},
		"reshard with a wrong rank":    {errorOf(a.Reshard(ctx, split(low, "x,_,_"))), []string{"rank 2", "rank 3"}},

		"mixed meshes in and out": {
			errorOf(shared.Compile(ctx, program, client.WithInputShardings(rows), client.WithOutputShardings(elsewhere))),
			[]string{"mixed meshes", low.String(), high.String()}},
		"a sharding off the mesh": {
			errorOf(shared.Compile(ctx, program, client.WithMesh(high), client.WithInputShardings(rows))),
			[]string{"mixed meshes", low.String(), high.String()}},
		"an argument on another mesh": {
			errorOf(exe.ExecuteArrays(ctx, distribute(t, shared, elsewhere, 8, 4))), []string{rows.String(), elsewhere.String(), "Reshard"}},
		"an argument split another way": {
			errorOf(exe.ExecuteArrays(ctx, distribute(t, shared, columns, 8, 4))), []string{rows.String(), columns.String(), "Reshard"}},
		"an argument with tiles on other devices": {
			errorOf(exe.ExecuteArrays(ctx, distribute(t, shared, shuffled, 8, 4))), []string{rows.String(), shuffled.String()}},
		"an argument whose padded shards would fit": {errorOf(exe.ExecuteArrays(ctx, distribute(t, shared, rows, 7, 4))), []string{"s32[7,4]", "s32[8,4]"}},

		"too little data":        {errorOf(client.Distribute(shared, rows, data[1:], 8, 4)), []string{"s32[8,4]"}},
		"a missing shard":        {errorOf(client.NewArray(rows, []int{8, 4}, shards[1:])), []string{"3", "4"}},
		"a shard twice":          {errorOf(client.NewArray(rows, []int{8, 4}, append(shards[:3:3], shards[0]))), []string{"device"}},
		"shards of other tiles":  {errorOf(client.NewArray(columns, []int{8, 4}, shards)), []string{"[4,4]", "[8,2]"}},
		"shards of another mesh": {errorOf(client.NewArray(elsewhere, []int{8, 4}, shards)), []string{fmt.Sprint("device ", shards[0].Device().ID())}},
		"no sharding":            {errorOf(client.Distribute(shared, nil, data, 8, 4)), []string{"sharding"}},
	} {
		assert.ErrorIs(t, c.err, pjrtc.InvalidArgument, name)
		for _, want := range c.want {
			assert.ErrorContains(t, c.err, want, name)
		}
	}
	// None of that harmed the array or the executable.
	requireHolds(t, run(t, exe, a)[0], negated())
}
