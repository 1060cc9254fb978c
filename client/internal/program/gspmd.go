package program

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/pjrtgo/pjrtgo/sharding"
)

// A sharding for GSPMD is either XLA's text or a serialized OpSharding, in an
// mhlo.sharding attribute as well as in HLO.
func isShardingText(s string) bool { return strings.HasPrefix(strings.TrimLeft(s, " "), "{") }

var tileCounts = regexp.MustCompile(`devices\s*=\s*\[([\d,\s]*)\]`)

// spannedDevices returns how many devices a sharding tiles, or 0 if it fits any number.
func spannedDevices(s string) int {
	var counts []int
	if !isShardingText(s) {
		var d decoder
		leaves, _ := sharding.SplitProto([]byte(s))
		for i := 0; i < len(leaves) && counts == nil; i++ {
			for f := range d.fields(leaves[i]) {
				if f.number == shardingTiles && d.find(leaves[i], shardingType).value == shardingIsTiled {
					counts = d.appendInts(counts, f)
				}
			}
		}
	} else if match := tileCounts.FindStringSubmatch(s); match != nil {
		for count := range strings.SplitSeq(match[1], ",") {
			n, _ := strconv.Atoi(strings.TrimSpace(count))
			counts = append(counts, n)
		}
	}
	devices := min(len(counts), 1)
	for _, n := range counts {
		if n < 1 || n > sharding.MaxDevices/devices {
			return 0 // readGSPMD says what is wrong with it
		}
		devices *= n
	}
	return devices
}

// readGSPMD returns the sharding of each leaf; nil for one that is left to the compiler.
func readGSPMD(s string, mesh *sharding.Mesh) (leaves []*sharding.Sharding, err error) {
	if isShardingText(s) {
		leaves, err = readLeaves(s, mesh, sharding.SplitHLO, sharding.ParseHLO)
	} else {
		leaves, err = readLeaves([]byte(s), mesh, sharding.SplitProto, sharding.FromProto)
	}
	if err != nil {
		return nil, fmt.Errorf("the program's sharding %s: %w", excerpt([]byte(s)), err)
	}
	return leaves, nil
}

func readLeaves[T any](whole T, mesh *sharding.Mesh, split func(T) ([]T, error),
	read func(T, *sharding.Mesh) (*sharding.Sharding, error)) ([]*sharding.Sharding, error) {
	parts, err := split(whole)
	if err != nil {
		return nil, err
	}
	leaves := make([]*sharding.Sharding, len(parts))
	for i, part := range parts {
		if leaves[i], err = read(part, mesh); err != nil && !errors.Is(err, sharding.ErrUnknown) {
			return nil, err
		}
	}
	return leaves, nil
}
