package tpu

import (
	"fmt"
	"strconv"
	"strings"
)

// basePort is where libtpu listens in a host's first process. The others follow it.
const basePort = 8476

// ProcessEnv returns the variables, as NAME=value, that process index of the count
// processes on this host must have before it loads libtpu. The count is 1, for a
// process that drives all the host's chips, or the number of chips, and must be the
// same on every host. The process's task id in the slice is Worker*count + index.
//
// Where the user has chosen chips with TPU_VISIBLE_CHIPS, a single process keeps that
// choice and gets no variables.
func (s Slice) ProcessEnv(index, count int) ([]string, error) {
	chips := s.ChipBounds.Size()
	switch {
	case count != 1 && count != chips:
		return nil, fmt.Errorf("cannot lay %d processes over this host's %d TPU chips: start 1, or one for each chip", count, chips)
	case index < 0 || index >= count:
		return nil, fmt.Errorf("process %d is not among this host's %d", index, count)
	case s.visibleChips != "" && count == 1:
		return nil, nil
	case s.visibleChips != "":
		return nil, fmt.Errorf("%s is set, but each of the %d processes needs a chip of its own: unset it", s.visibleChips, count)
	}

	processes, chipsPerProcess := s.HostBounds, s.ChipBounds
	if count > 1 {
		for i := range processes {
			processes[i] *= s.ChipBounds[i]
		}
		chipsPerProcess = Bounds{1, 1, 1}
	}
	visible := make([]string, chips/count)
	for i := range visible {
		visible[i] = strconv.Itoa(index*len(visible) + i)
	}
	var addresses []string
	for _, host := range s.Hosts {
		if len(s.Hosts) == 1 {
			host = "localhost"
		}
		for i := range count {
			addresses = append(addresses, fmt.Sprintf("%s:%d", host, basePort+i))
		}
	}
	return []string{
		"TPU_PROCESS_BOUNDS=" + processes.String(),
		"TPU_CHIPS_PER_PROCESS_BOUNDS=" + chipsPerProcess.String(),
		"TPU_VISIBLE_CHIPS=" + strings.Join(visible, ","),
		"CLOUD_TPU_TASK_ID=" + strconv.Itoa(s.Worker*count+index),
		"TPU_PROCESS_ADDRESSES=" + strings.Join(addresses, ","),
		"TPU_PROCESS_PORT=" + strconv.Itoa(basePort+index),
	}, nil
}
