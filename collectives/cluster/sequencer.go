package cluster

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives/internal/meet"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// sequencer decides, for the whole job, which launches start and in what order.
// Every process has one, but all turn to that of the first process that has not
// left. A single decider makes the order total even where sets of processes
// overlap, and settles a race between a deadline and the last arrival one way
// for everyone. Links keep messages in order, so each process learns of its
// launches in the order that they were decided.
type sequencer struct {
	send func(to int, m message)

	mu       sync.Mutex
	retired  bool
	meetings meet.Table[arrival]
	seated   map[ticketOf]*meet.Meeting[arrival]
	delays   map[delayOf]string
	left     map[int]bool
}

type arrival struct {
	ticketOf
	step      uint64
	signature string
}

type ticketOf struct {
	process int
	ticket  uint64
}

type delayOf struct {
	process int
	place   meet.Place
}

func newSequencer(send func(int, message)) *sequencer {
	return &sequencer{send: send, seated: map[ticketOf]*meet.Meeting[arrival]{}, delays: map[delayOf]string{}, left: map[int]bool{}}
}

func placeOf(l client.Launch) meet.Place {
	scope := make([]byte, 0, 64)
	for _, p := range l.Processes {
		scope = binary.AppendUvarint(scope, uint64(p))
	}
	return meet.Place{Scope: string(scope), Key: l.Key}
}

// retire stops all deciding. What is undecided goes to the next sequencer.
func (s *sequencer) retire() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.retired = true
}

func (s *sequencer) receive(from int, m message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.retired {
		return
	}
	waiting := s.seated[ticketOf{from, m.Ticket}] // nil once decided
	switch m.Kind {
	case kindArrive:
		s.arrive(from, m)
	case kindWithdraw:
		if waiting != nil {
			s.abort(waiting, m.Code, processName(from)+" gave up "+s.missing(waiting))
		}
	case kindAsk, kindUnstick:
		if waiting != nil && (m.Kind == kindAsk || !s.breakCircle(waiting)) {
			s.send(from, message{Kind: kindStatus, Ticket: m.Ticket, Text: s.missing(waiting)})
		}
	case kindDelay:
		s.delays[delayOf{from, placeOf(m.Launch)}] = m.Text
	case kindGiveUp:
		place := placeOf(m.Launch)
		delete(s.delays, delayOf{from, place})
		if others := s.meetings.First(place); others != nil && !others.Has(from) {
			s.abort(others, m.Code, processName(from)+" gave up: "+m.Text)
		}
	case kindLeave:
		s.left[from] = true
		maps.DeleteFunc(s.delays, func(d delayOf, _ string) bool { return d.process == from })
		for _, open := range s.meetings.Open() {
			s.abortIfLeft(open)
		}
	}
}

func (s *sequencer) arrive(from int, m message) {
	place := placeOf(m.Launch)
	delete(s.delays, delayOf{from, place})
	mine := &arrival{ticketOf{from, m.Ticket}, m.Launch.Step, m.Launch.Signature}
	meeting := s.meetings.Arrive(place, mine.step, m.Launch.Processes, from, mine)
	s.seated[mine.ticketOf] = meeting
	if s.abortIfLeft(meeting) || !meeting.Complete() {
		return
	}
	if slices.ContainsFunc(meeting.Seats, func(a *arrival) bool { return a.step != mine.step || a.signature != mine.signature }) {
		s.abort(meeting, pjrtc.InvalidArgument, "the processes disagree. "+meeting.Differences(processName, func(a *arrival) string {
			if a.step != meeting.Step {
				return fmt.Sprintf("step %d, %s", a.step, a.signature)
			}
			return a.signature
		}))
		return
	}
	s.meetings.Remove(meeting)
	s.tell(meeting, message{Kind: kindStart})
}

func (s *sequencer) abortIfLeft(m *meet.Meeting[arrival]) bool {
	if len(s.left) == 0 {
		return false
	}
	i := slices.IndexFunc(m.Members, func(p int) bool { return s.left[p] })
	if i >= 0 {
		s.abort(m, pjrtc.FailedPrecondition, processName(m.Members[i])+" has left the job, so it is no use "+s.missing(m))
	}
	return i >= 0
}

func (s *sequencer) breakCircle(m *meet.Meeting[arrival]) bool {
	circle := s.meetings.Circle(m)
	for _, stuck := range circle {
		s.abort(stuck, pjrtc.Aborted, s.missing(stuck)+": "+meet.CircleAdvice)
	}
	return circle != nil
}

func (s *sequencer) missing(m *meet.Meeting[arrival]) string {
	return s.meetings.Missing(m, func(p int) string {
		if why, ok := s.delays[delayOf{p, m.Place}]; ok {
			return processName(p) + " (" + why + ")"
		}
		return processName(p)
	})
}

func (s *sequencer) abort(m *meet.Meeting[arrival], code pjrtc.Code, why string) {
	s.meetings.Abandon(m)
	s.tell(m, message{Kind: kindAbort, Code: code, Text: why})
}

// tell gives every arrival its verdict. It goes backwards so that this process,
// which comes first, has told the others before it wakes its own caller.
func (s *sequencer) tell(m *meet.Meeting[arrival], verdict message) {
	for _, a := range slices.Backward(m.Seats) {
		if a != nil {
			delete(s.seated, a.ticketOf)
			verdict.Ticket = a.ticket
			s.send(a.process, verdict)
		}
	}
}
