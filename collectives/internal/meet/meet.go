// Package meet keeps track of who has arrived at a launch, and says who has
// not. The ranks of a process and the processes of a job meet by the same rules.
package meet

import (
	"fmt"
	"slices"
	"time"
)

// Patience is how long a wait lasts before it is logged, and before a circular
// wait with no deadline is broken.
const Patience = 10 * time.Second

// Place is where members meet: under a key, within a scope that stands for the
// set of members.
type Place struct{ Scope, Key string }

// Meeting is one step at a place. T is what a member brings.
type Meeting[T any] struct {
	Place
	Step    uint64
	Members []int // ascending
	Seats   []*T  // by index in Members; nil until that member arrives

	arrived int
	since   time.Time
	gaveUp  map[int]string // for a missing member, the meeting that it waited at in vain
}

// Complete reports whether every member has arrived.
func (m *Meeting[T]) Complete() bool { return m.arrived == len(m.Members) }

// Has reports whether member has arrived.
func (m *Meeting[T]) Has(member int) bool {
	i, ok := slices.BinarySearch(m.Members, member)
	return ok && m.Seats[i] != nil
}

// Age returns how long ago the first member arrived.
func (m *Meeting[T]) Age() time.Duration { return time.Since(m.since) }

// String names the meeting.
func (m *Meeting[T]) String() string { return Name(m.Key, m.Step) }

// Name names a step under a key, for a message.
func Name(key string, step uint64) string {
	if key == "" {
		return "a launch with no key"
	}
	return fmt.Sprintf("key %q step %d", key, step)
}

// Table holds the meetings in progress. The zero value is empty. The caller
// must serialize its use of a table and of its meetings.
type Table[T any] struct {
	open []*Meeting[T] // oldest first
}

// Open returns the meetings in progress, oldest first.
func (t *Table[T]) Open() []*Meeting[T] { return slices.Clone(t.open) }

// First returns the oldest meeting at a place, or nil.
func (t *Table[T]) First(place Place) *Meeting[T] {
	for _, m := range t.open {
		if m.Place == place {
			return m
		}
	}
	return nil
}

// Arrive seats member, which must be one of members, at the oldest meeting at
// the place that lacks it. It opens a meeting if there is none.
func (t *Table[T]) Arrive(place Place, step uint64, members []int, member int, brings *T) *Meeting[T] {
	i := slices.IndexFunc(t.open, func(m *Meeting[T]) bool { return m.Place == place && !m.Has(member) })
	if i < 0 {
		i = len(t.open)
		t.open = append(t.open, &Meeting[T]{
			Place: place, Step: step, Members: members, Seats: make([]*T, len(members)), since: time.Now(),
		})
	}
	m := t.open[i]
	seat, _ := slices.BinarySearch(m.Members, member)
	m.Seats[seat] = brings
	m.arrived++
	return m
}

// Remove ends a meeting.
func (t *Table[T]) Remove(m *Meeting[T]) {
	t.open = slices.DeleteFunc(t.open, func(open *Meeting[T]) bool { return open == m })
}

// Abandon ends a meeting that failed. Other meetings that lack its members
// remember it, so that their own errors can name it too.
func (t *Table[T]) Abandon(m *Meeting[T]) {
	t.Remove(m)
	for _, other := range t.open {
		for _, member := range other.missing() {
			if m.Has(member) {
				if other.gaveUp == nil {
					other.gaveUp = map[int]string{}
				}
				other.gaveUp[member] = m.String()
			}
		}
	}
}

func (m *Meeting[T]) missing() []int {
	var missing []int
	for i, seat := range m.Seats {
		if seat == nil {
			missing = append(missing, m.Members[i])
		}
	}
	return missing
}

// Missing describes each member that m lacks, with where it waits instead.
func (t *Table[T]) Missing(m *Meeting[T], name func(member int) string) string {
	var parts []string
	for _, member := range m.missing() {
		part := name(member)
		if i := slices.IndexFunc(t.open, func(o *Meeting[T]) bool { return o.Has(member) }); i >= 0 {
			part += ", which waits at " + t.open[i].String()
		} else if at, ok := m.gaveUp[member]; ok {
			part += ", which waited at " + at
		}
		parts = append(parts, part)
	}
	return "waiting for " + list(parts, "; ")
}

// Circle returns meetings, m among them, of which each lacks a member that has
// long been waiting at the next. It returns nil if m is in no such circle.
func (t *Table[T]) Circle(m *Meeting[T]) []*Meeting[T] {
	seen := map[*Meeting[T]]bool{}
	var follow func(from *Meeting[T]) []*Meeting[T]
	follow = func(from *Meeting[T]) []*Meeting[T] {
		seen[from] = true
		missing := from.missing()
		for _, next := range t.open {
			if next.Age() < Patience/2 || !slices.ContainsFunc(missing, next.Has) {
				continue
			}
			if next == m {
				return []*Meeting[T]{from}
			}
			if !seen[next] {
				if circle := follow(next); circle != nil {
					return append(circle, from)
				}
			}
		}
		return nil
	}
	return follow(m)
}

// CircleAdvice follows the description of a meeting that is in a circle.
const CircleAdvice = "they wait for each other. Launch in the same order everywhere, or each key from a goroutine of its own; " +
	"a context with a deadline waits until that deadline"
