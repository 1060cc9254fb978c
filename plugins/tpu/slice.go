package tpu

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"regexp"
	"strconv"
	"strings"
)

// maxExtent bounds one dimension of a slice. The largest pods are a few dozen chips across.
const maxExtent = 1024

// Bounds are the extents of a box of chips, hosts or processes along x, y and z.
type Bounds [3]int

// Size returns how many things the box holds.
func (b Bounds) Size() int { return b[0] * b[1] * b[2] }

// String formats the bounds as libtpu reads them, such as "2,2,1".
func (b Bounds) String() string { return fmt.Sprintf("%d,%d,%d", b[0], b[1], b[2]) }

func parseBounds(name, text string) (Bounds, error) {
	var b Bounds
	fields := strings.Split(text, ",")
	ok := len(fields) == len(b)
	for i := 0; ok && i < len(b); i++ {
		n, err := strconv.Atoi(strings.TrimSpace(fields[i]))
		b[i], ok = n, err == nil && n >= 1 && n <= maxExtent
	}
	if !ok {
		return Bounds{}, fmt.Errorf("%s is %q: want three numbers from 1 to %d, such as 2,2,1", name, text, maxExtent)
	}
	return b, nil
}

// Slice is a set of hosts whose chips are wired together, as one of those hosts sees it.
type Slice struct {
	AcceleratorType string   // such as "v4-32"; empty if nothing says
	HostBounds      Bounds   // the slice, in hosts
	ChipBounds      Bounds   // one host, in chips
	Hosts           []string // names or addresses, in worker order
	Worker          int      // this host's index in Hosts

	visibleChips string // the user's own choice of chips, as NAME=value
}

// Metadata returns an attribute of the VM's instance metadata.
type Metadata func(attribute string) (string, error)

// Describe returns the slice that this host, which has the given chips, belongs to.
//
// It reads TPU_ACCELERATOR_TYPE, TPU_HOST_BOUNDS, TPU_CHIPS_PER_HOST_BOUNDS,
// TPU_WORKER_ID and TPU_WORKER_HOSTNAMES through getenv. It asks metadata for those
// that are unset, unless the environment lists the hosts or sets TPU_SKIP_MDS_QUERY.
// Without chips it fails, and asks nothing. Package metadata supplies a Metadata.
func Describe(chips []Chip, getenv func(string) string, metadata Metadata) (Slice, error) {
	if len(chips) == 0 {
		return Slice{}, errors.New("this host has no TPU chip on its PCI bus")
	}
	vars := map[string]string{}
	for _, name := range []string{"ACCELERATOR_TYPE", "HOST_BOUNDS", "CHIPS_PER_HOST_BOUNDS", "WORKER_ID", "WORKER_HOSTNAMES"} {
		vars[name] = strings.TrimSpace(getenv("TPU_" + name))
	}
	if vars["WORKER_HOSTNAMES"] == "" && getenv("TPU_SKIP_MDS_QUERY") == "" {
		if err := fillFromMetadata(vars, metadata); err != nil {
			return Slice{}, fmt.Errorf("reading the TPU slice from the VM's metadata: %w; to do without it, set TPU_WORKER_HOSTNAMES, "+
				"TPU_WORKER_ID and TPU_HOST_BOUNDS, or on a single host TPU_SKIP_MDS_QUERY=1", err)
		}
	}
	s, err := newSlice(vars, len(chips))
	if err != nil {
		return Slice{}, fmt.Errorf("describing the TPU slice: %w", err)
	}
	for _, name := range []string{"TPU_VISIBLE_DEVICES", "TPU_VISIBLE_CHIPS"} {
		if value := getenv(name); value != "" {
			s.visibleChips = name + "=" + value
		}
	}
	return s, nil
}

// fillFromMetadata sets the empty entries of vars.
func fillFromMetadata(vars map[string]string, metadata Metadata) error {
	env, err := metadata("tpu-env") // lines such as HOST_BOUNDS: '1,1,2'
	if err != nil {
		return err
	}
	for line := range strings.Lines(env) {
		key, value, _ := strings.Cut(line, ":")
		key = strings.TrimPrefix(strings.TrimSpace(key), "TPU_")
		if old, wanted := vars[key]; wanted && old == "" {
			vars[key] = strings.Trim(strings.TrimSpace(value), `'"`)
		}
	}
	if vars["WORKER_ID"] == "" {
		id, err := metadata("agent-worker-number")
		if err != nil {
			return err
		}
		vars["WORKER_ID"] = strings.TrimSpace(id)
	}
	endpoints, err := metadata("worker-network-endpoints")
	if err != nil {
		return err
	}
	var hosts []string
	for endpoint := range strings.SplitSeq(endpoints, ",") {
		// Older VMs give name:id:address, newer ones the host alone.
		hosts = append(hosts, endpoint[strings.LastIndexByte(endpoint, ':')+1:])
	}
	vars["WORKER_HOSTNAMES"] = strings.Join(hosts, ",")
	return nil
}

// usualChipBounds gives a host's shape by its number of chips.
var usualChipBounds = map[int]string{1: "1,1,1", 4: "2,2,1", 8: "2,4,1"}

var hostName = regexp.MustCompile(`^[A-Za-z0-9._-]+$`)

func newSlice(vars map[string]string, chips int) (Slice, error) {
	s := Slice{AcceleratorType: vars["ACCELERATOR_TYPE"]}
	for host := range strings.SplitSeq(cmp.Or(strings.TrimSpace(vars["WORKER_HOSTNAMES"]), "localhost"), ",") {
		host = strings.TrimSpace(host)
		if !hostName.MatchString(host) {
			return s, fmt.Errorf("TPU_WORKER_HOSTNAMES holds %q: want host names or IPv4 addresses without ports, separated by commas", host)
		}
		s.Hosts = append(s.Hosts, host)
	}

	var err error
	if id := vars["WORKER_ID"]; id != "" || len(s.Hosts) > 1 {
		if s.Worker, err = strconv.Atoi(id); err != nil || s.Worker < 0 || s.Worker >= len(s.Hosts) {
			return s, fmt.Errorf("TPU_WORKER_ID is %q: want this host's index in TPU_WORKER_HOSTNAMES, from 0 to %d", id, len(s.Hosts)-1)
		}
	}

	if s.ChipBounds, err = parseBounds("TPU_CHIPS_PER_HOST_BOUNDS", cmp.Or(vars["CHIPS_PER_HOST_BOUNDS"], usualChipBounds[chips])); err != nil {
		return s, err
	}
	if s.ChipBounds.Size() > chips {
		return s, fmt.Errorf("TPU_CHIPS_PER_HOST_BOUNDS is %v, which is %d chips, but this host has %d", s.ChipBounds, s.ChipBounds.Size(), chips)
	}

	if s.HostBounds, err = parseBounds("TPU_HOST_BOUNDS", cmp.Or(vars["HOST_BOUNDS"], impliedHostBounds(s.AcceleratorType, len(s.Hosts)))); err != nil {
		return s, err
	}
	if s.HostBounds.Size() != len(s.Hosts) {
		return s, fmt.Errorf("the slice is %v hosts, which is %d, but TPU_WORKER_HOSTNAMES lists %d", s.HostBounds, s.HostBounds.Size(), len(s.Hosts))
	}
	return s, nil
}

// impliedHostBounds gives the shape of a slice that can have only one, and otherwise "".
// A v2 or v3 slice has 8 cores a host, in a square or a rectangle twice as long in y.
func impliedHostBounds(acceleratorType string, hosts int) string {
	generation, count, _ := strings.Cut(strings.ToLower(acceleratorType), "-")
	cores, _ := strconv.Atoi(count)
	if (generation == "v2" || generation == "v3") && cores >= 8 {
		x := 1 << ((bits.Len(uint(cores/8)) - 1) / 2)
		return Bounds{x, cores / 8 / x, 1}.String()
	}
	if hosts == 1 {
		return "1,1,1"
	}
	return ""
}
