package meet

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// maxListed bounds a list in a message, since a job may have thousands of members.
const maxListed = 32

func list(parts []string, separator string) string {
	if len(parts) > maxListed {
		return fmt.Sprintf("%s and %d more", strings.Join(parts[:maxListed], separator), len(parts)-maxListed)
	}
	return strings.Join(parts, separator)
}

// Names lists members for a message.
func Names(members []int, name func(member int) string) string {
	names := make([]string, len(members))
	for i, member := range members {
		names[i] = name(member)
	}
	return list(names, ", ")
}

// Differences says which members of a complete meeting brought what.
func (m *Meeting[T]) Differences(name func(member int) string, describe func(*T) string) string {
	var kinds []string
	members := map[string][]int{}
	for i, seat := range m.Seats {
		kind := describe(seat)
		if members[kind] == nil {
			kinds = append(kinds, kind)
		}
		members[kind] = append(members[kind], m.Members[i])
	}
	for i, kind := range kinds {
		kinds[i] = Names(members[kind], name) + ": " + kind
	}
	return list(kinds, "; ")
}

// Why returns the error of a context that has ended, with its cause. A context
// that was cancelled because another's deadline passed gives just that.
func Why(ctx context.Context) error {
	cause := context.Cause(ctx)
	if errors.Is(cause, ctx.Err()) || errors.Is(cause, context.DeadlineExceeded) {
		return cause
	}
	return fmt.Errorf("%w: %w", ctx.Err(), cause)
}
