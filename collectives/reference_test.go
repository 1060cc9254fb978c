package collectives_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// Each of StableHLO's cases is a function, and a main that runs it on a grid of
// replicas and partitions and checks every result.
var (
	caseName     = regexp.MustCompile(`module @(\w+)`)
	caseFunction = regexp.MustCompile(`(?s)func\.func @\w+(\(.*?)func\.func @main`)
	caseConstant = regexp.MustCompile(`(%\w+) = stablehlo\.constant (dense<[^>]*> : tensor<\w+>)`)
	caseRun      = regexp.MustCompile(`(?s)run_parallel"\((.*?)\)\s*{\s*programs\s*=\s*\[(.*?\])\s*\]`)
	caseCheck    = regexp.MustCompile(`check\.expect_eq_const %\w+#(\d+), (dense<[^>]*> : tensor<\w+>)`)
	denseParts   = regexp.MustCompile(`(?s)dense<(.*)> : tensor<(.*)x(\w+)>`)
	integer      = regexp.MustCompile(`-?\d+`)
)

// The CPU compiler has no collective_broadcast, and no gather or exchange of mixed types.
var refused = regexp.MustCompile(`^collective_broadcast/|^all_gather/cross_replica_variadic_inputs$|^all_to_all/cross_replica_variaidic$`)

// XLA numbers a group that spans replicas and partitions replica by replica, and
// StableHLO's reference partition by partition. This is what XLA's order gives.
const (
	otherOrder       = "all_gather/cross_replica_and_partition_issue_1933"
	otherOrderResult = "dense<[[5, 6, 5, 6, 1, 2, 5, 6], [7, 8, 7, 8, 3, 4, 7, 8]]> : tensor<2x8xi64>"
)

type literal struct {
	shape dtype.Shape
	raw   []byte
}

func parseLiteral(t *testing.T, text string) literal {
	parts := denseParts.FindStringSubmatch(text)
	l := literal{shape: dtype.Shape{DType: dtype.FromMLIR(parts[3])}}
	require.Equal(t, dtype.KindSigned, l.shape.DType.Kind())
	for _, digits := range integer.FindAllString(parts[2], -1) {
		d, _ := strconv.Atoi(digits)
		l.shape.Dims = append(l.shape.Dims, d)
	}
	for _, digits := range integer.FindAllString(parts[1], -1) {
		v, _ := strconv.Atoi(digits)
		l.raw = append(l.raw, binary.LittleEndian.AppendUint64(nil, uint64(v))[:l.shape.DType.Size()]...)
	}
	require.Len(t, l.raw, l.shape.Bytes())
	return l
}

func TestStableHLOsCases(t *testing.T) {
	root := os.Getenv("STABLEHLO_TESTDATA")
	if root == "" {
		t.Skip("STABLEHLO_TESTDATA is not set")
	}
	t.Parallel()
	files, err := filepath.Glob(filepath.Join(root, "collectives", "*.mlir"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	c := open(t, 8)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		for source := range strings.SplitSeq(string(text), "// -----") {
			name := strings.TrimSuffix(filepath.Base(file), ".mlir") + "/" + caseName.FindStringSubmatch(source)[1]
			t.Run(name, func(t *testing.T) { runCase(t, c, name, source) })
		}
	}
}

func runCase(t *testing.T, c *client.Client, name, source string) {
	run := caseRun.FindStringSubmatch(source)
	ranks, replicas := strings.Count(run[2], "@"), strings.Count(run[2], "[")
	g := group(t, c, []int{5, 2, 7, 0, 3, 1}[:ranks]...)
	assignment, err := sharding.NewAssignment(replicas, ranks/replicas, g.Assignment().Devices())
	require.NoError(t, err)
	program := fmt.Appendf(nil, "module { func.func @main%s }", caseFunction.FindStringSubmatch(source)[1])
	exe, err := c.Compile(t.Context(), program, client.WithAssignment(assignment))
	if refused.MatchString(name) {
		require.Error(t, err)
		return
	}
	require.NoError(t, err)
	defer exe.Close()

	constants := map[string]literal{}
	for _, match := range caseConstant.FindAllStringSubmatch(source, -1) {
		constants[match[1]] = parseLiteral(t, match[2])
	}
	operands := strings.Fields(strings.ReplaceAll(run[1], ",", " "))
	results := make([][]*client.Buffer, ranks)
	require.NoError(t, errors.Join(each(g.Ranks(), func(r *collectives.Rank) (err error) {
		args := make([]*client.Buffer, len(operands)/ranks)
		for i := range args {
			l := constants[operands[r.Index()*len(args)+i]]
			if args[i], err = client.FromBytes(r.Device(), l.shape, l.raw); err != nil {
				return err
			}
		}
		results[r.Index()], err = r.Execute(t.Context(), name, exe, args...)
		return err
	})...))

	checks, all := caseCheck.FindAllStringSubmatch(source, -1), slices.Concat(results...)
	require.Len(t, checks, len(all))
	for _, check := range checks {
		if name == otherOrder {
			check[2] = otherOrderResult
		}
		i, _ := strconv.Atoi(check[1])
		raw, err := all[i].Bytes(t.Context())
		require.NoError(t, err)
		assert.Equal(t, parseLiteral(t, check[2]), literal{all[i].Shape(), raw}, "result %d", i)
	}
}
