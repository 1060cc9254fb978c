package client

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pjrtgo/pjrtgo/sharding"
)

// A hop carries one shard from a device to another.
type hop struct{ from, to *Device }

// move fills each device of to from one that has the same tile.
func (a *Array) move(ctx context.Context, to *layout) (_ *Array, err error) {
	if to.whole.bytes == 0 {
		if err := a.await(ctx, opReshard); err != nil {
			return nil, err
		}
		return to.assemble(func(sharding.Tile) (source, error) { return source{}, nil })
	}
	moved := &Array{layout: to, shards: make([]*Buffer, len(to.local))}
	defer func() {
		if err != nil {
			_ = moved.Close()
		}
	}()
	var remote []hop
	for _, h := range route(a.layout, to) {
		if h.from.info.Process != h.to.info.Process {
			remote = append(remote, h)
		} else if h.to.handle != 0 {
			if moved.shards[to.slot(h.to)], err = a.shards[a.layout.slot(h.from)].CopyToDevice(h.to); err != nil {
				return nil, err
			}
		}
	}
	if err := a.permute(ctx, moved, remote); err != nil {
		return nil, err
	}
	return moved, nil
}

// route picks for each device of to the nearest holder of its tile, and among
// those the least used. Every process computes the same.
func route(from, to *layout) []hop {
	holders := map[int][]*Device{}
	for _, d := range from.all {
		index := from.tile(d).Index
		holders[index] = append(holders[index], d)
	}
	load := map[*Device]int{}
	hops := make([]hop, len(to.all))
	for i, d := range to.all {
		cost := func(holder *Device) int {
			switch {
			case holder == d:
				return -1
			case holder.info.Process == d.info.Process:
				return load[holder]
			default:
				return len(to.all) + load[holder]
			}
		}
		best := slices.MinFunc(holders[max(to.tile(d).Index, 0)], func(a, b *Device) int { return cost(a) - cost(b) })
		load[best]++
		hops[i] = hop{best, d}
	}
	return hops
}

// permute makes the hops that cross processes, in one program. A device sends
// once in a collective_permute, so the program has a result for each round.
func (a *Array) permute(ctx context.Context, into *Array, hops []hop) error {
	var ids []sharding.DeviceID
	replicas := map[*Device]int{}
	replica := func(d *Device) int {
		if _, known := replicas[d]; !known {
			replicas[d], ids = len(ids), append(ids, d.info.ID)
		}
		return replicas[d]
	}
	var rounds [][]string
	sent, receives := map[*Device]int{}, map[*Device]int{}
	involved := false
	for _, h := range hops {
		round := sent[h.from]
		if sent[h.from]++; round == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[round] = append(rounds[round], fmt.Sprintf("[%d, %d]", replica(h.from), replica(h.to)))
		receives[h.to] = round
		involved = involved || h.from.handle != 0 || h.to.handle != 0
	}
	if !involved {
		return nil
	}
	c, shard := a.layout.client, a.layout.shard
	assignment, err := sharding.NewAssignment(len(ids), 1, ids)
	if err != nil {
		return err
	}
	text := permuteProgram(shard.shape.MLIR(), rounds)
	e, release, err := c.helper(ctx, fmt.Sprint(text, ids), text, WithAssignment(assignment))
	if err != nil {
		return err
	}
	defer release()

	args := make([][]*Buffer, len(e.devices))
	for i, d := range e.devices {
		if slot := a.layout.slot(d); slot >= 0 {
			args[i] = []*Buffer{a.shards[slot]}
			continue
		}
		blank, err := FromBytes(d, shard.shape, make([]byte, shard.bytes))
		if err != nil {
			return err
		}
		defer blank.Close()
		args[i] = []*Buffer{blank}
	}
	results, err := e.ExecuteDevices(ctx, ExecuteOptions{}, args)
	for i, list := range results {
		if round, ok := receives[e.devices[i]]; ok {
			into.shards[into.layout.slot(e.devices[i])], list[round] = list[round], nil
		}
		_ = CloseAll(list...)
	}
	return err
}

func permuteProgram(tensor string, rounds [][]string) string {
	var body, names, types []string
	for i, pairs := range rounds {
		names, types = append(names, fmt.Sprintf("%%r%d", i)), append(types, tensor)
		body = append(body, fmt.Sprintf(`%s = "stablehlo.collective_permute"(%%x) {source_target_pairs = dense<[%s]> : tensor<%dx2xi64>} : (%s) -> %[4]s`,
			names[i], strings.Join(pairs, ", "), len(pairs), tensor))
	}
	return fmt.Sprintf("module @move {\nfunc.func @main(%%x: %s) -> (%s) {\n%s\nreturn %s : %[2]s\n}\n}",
		tensor, strings.Join(types, ", "), strings.Join(body, "\n"), strings.Join(names, ", "))
}

// maxHelpers bounds the programs that a client keeps for its own use.
const maxHelpers = 128

// helperCache holds the most recently used of them.
type helperCache struct {
	mu      sync.Mutex
	entries []*helperEntry // oldest first
}

type helperEntry struct {
	users
	key        string
	executable *Executable
}

func (h *helperEntry) exit() {
	if h.release() {
		_ = h.executable.Close()
	}
}

// helper returns a program of the client's own, which is valid until release.
func (c *Client) helper(ctx context.Context, key, text string, options ...CompileOption) (e *Executable, release func(), err error) {
	cache := &c.helpers
	cache.mu.Lock()
	if i := slices.IndexFunc(cache.entries, func(h *helperEntry) bool { return h.key == key }); i >= 0 {
		defer cache.mu.Unlock()
		h := cache.entries[i]
		cache.entries = append(slices.Delete(cache.entries, i, i+1), h)
		h.acquire()
		return h.executable, h.exit, nil
	}
	cache.mu.Unlock()
	if e, err = c.Compile(ctx, []byte(text), options...); err != nil {
		return nil, nil, err
	}
	h := &helperEntry{key: key, executable: e}
	h.acquire()
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if cache.entries = append(cache.entries, h); len(cache.entries) > maxHelpers {
		if oldest := cache.entries[0]; oldest.close() {
			_ = oldest.executable.Close()
		}
		cache.entries = slices.Delete(cache.entries, 0, 1)
	}
	return e, h.exit, nil
}
