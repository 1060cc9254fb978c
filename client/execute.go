package client

import (
	"context"
	"fmt"
	"slices"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

const opExecute = "execute"

// ExecuteOptions configure one execution. The zero value is an ordinary run.
type ExecuteOptions struct {
	// Donate lists the arguments that the execution consumes. They are closed, and
	// using them gives [ErrDonated]. Results reuse their memory where the program
	// allows: see [Compiled.Donatable]. No other argument is ever changed.
	Donate []int
	// Key and Step name a launch that spans processes, which must agree on them.
	// Package collectives sets them.
	Key  string
	Step uint64
	// LaunchID is the id on which the devices meet. With 0 the binding chooses.
	LaunchID int32
	// Send and Recv serve the program's stablehlo.send and stablehlo.recv host
	// transfers, by channel id. An error or a panic in one is the execution's error.
	// With Recv the call waits for the execution: a plugin cannot be told that a
	// RecvFunc failed, so it would pass wrong results on to later launches.
	Send map[int64]SendFunc
	Recv map[int64]RecvFunc
}

// Execute launches a program that runs on one device, and returns its results
// before they are computed. It waits only if 16 earlier launches are still
// running on the device, or if there is no result that could carry an error.
func (e *Executable) Execute(ctx context.Context, args ...*Buffer) ([]*Buffer, error) {
	return e.execute(ctx, &ordinary, args)
}

var ordinary ExecuteOptions

// ExecuteWith is [Executable.Execute] with options.
func (e *Executable) ExecuteWith(ctx context.Context, options ExecuteOptions, args ...*Buffer) ([]*Buffer, error) {
	return e.execute(ctx, &options, args)
}

func (e *Executable) execute(ctx context.Context, options *ExecuteOptions, args []*Buffer) ([]*Buffer, error) {
	s, err := e.begin(ctx)
	if err != nil {
		return nil, err
	}
	defer e.end(s)
	if err := e.checkCount(len(args)); err != nil {
		return nil, err
	}
	if e.outline.virtual && (len(args) == 0 || args[0].Device().IsVirtual()) {
		return e.executeVirtual(ctx, s, options, args)
	}
	if !e.single {
		return nil, e.notSingle()
	}
	devices := e.devices
	if e.outline.portable && len(args) > 0 {
		if d := args[0].Device(); d.Client() == e.client && d.handle != 0 {
			devices = e.client.runtime[d.ordinal : d.ordinal+1]
		}
	}
	return e.launch(ctx, s, options, devices, args, false)
}

// ExecuteDevices launches a program on all its addressable devices in one call.
// args and the results have one list for each of [Executable.Devices].
func (e *Executable) ExecuteDevices(ctx context.Context, options ExecuteOptions, args [][]*Buffer) ([][]*Buffer, error) {
	s, err := e.begin(ctx)
	if err != nil {
		return nil, err
	}
	defer e.end(s)
	if len(args) != len(e.devices) {
		return nil, invalid(opExecute, "%s runs on %d addressable devices, but got %d lists of arguments", e.name, len(e.devices), len(args))
	}
	for _, list := range args {
		if err := e.checkCount(len(list)); err != nil {
			return nil, err
		}
		s.shards = append(s.shards, list...)
	}
	flat, err := e.launch(ctx, s, &options, e.devices, s.shards, false)
	if err != nil {
		return nil, err
	}
	results := make([][]*Buffer, len(args))
	for d := range results {
		results[d] = carve(&flat, len(e.out), 0)
	}
	return results, nil
}

// begin makes the caller a user of the executable, until end.
func (e *Executable) begin(ctx context.Context) (*scratch, error) {
	if e == nil || e.client == nil {
		return nil, nilError(opExecute, "the executable")
	}
	if err := checkContext(ctx, opExecute); err != nil {
		return nil, err
	}
	if err := e.enter(opExecute); err != nil {
		return nil, err
	}
	return e.client.scratch(), nil
}

func (e *Executable) end(s *scratch) {
	if len(s.shards) > 0 {
		clear(s.shards)
		s.shards = s.shards[:0]
	}
	e.client.scratches.Put(s)
	e.exit()
}

func (e *Executable) checkCount(n int) error {
	if n != len(e.in) {
		return invalid(opExecute, "%s takes %d arguments, but got %d", e.name, len(e.in), n)
	}
	return nil
}

func (e *Executable) notSingle() error {
	devices := briefly(e.outline.assignment.Devices())
	switch {
	case e.outline.virtual:
		return invalid(opExecute, "%s was compiled for the virtual device, but argument 0 is not on it; compile WithDevice to run on one runtime device", e.name)
	case e.facts.Collectives:
		return invalid(opExecute, "%s has collectives over the devices %s, and would wait for ever on one of them; "+
			"use ExecuteArrays or ExecuteDevices, or give each rank a collective key with package collectives", e.name, devices)
	default:
		return invalid(opExecute, "%s runs on the devices %s; use ExecuteArrays or ExecuteDevices", e.name, devices)
	}
}

// launch is the one path to PJRT_LoadedExecutable_Execute. args go device by
// device, and so do the results unless byResult is set.
func (e *Executable) launch(ctx context.Context, s *scratch, options *ExecuteOptions, devices []*Device, args []*Buffer, byResult bool) ([]*Buffer, error) {
	c, q := e.client, devices[0].queue
	if !e.single {
		q = c.meshQueue
	}
	var host *pjrtc.HostTransfers
	if len(options.Send)+len(options.Recv) > 0 {
		var err error
		if host, err = hostTransfers(options, devices); err != nil {
			return nil, err
		}
	}
	if err := c.throttle(ctx, opExecute, q); err != nil {
		return nil, err
	}
	c.makeRoom()
	s.launch = pjrtc.Launch{
		Executable: e.loaded, Devices: len(devices), Arguments: len(e.in), Results: len(e.out),
		Keep: e.aliased, ID: options.LaunchID,
	}
	if e.outline.portable {
		s.launch.Device = devices[0].handle
	}
	resize(&s.handles, len(devices)*(len(e.in)+len(e.out)))

	var done *pjrtc.Completion
	launched := false
	err := e.hold(s, options.Donate, devices, args)
	if err == nil {
		launched = true
		if e.single {
			done, err = e.start(s, host)
		} else {
			done, err = e.startOnMesh(ctx, s, host, Launch{e.processes, options.Key, options.Step, e.signature})
		}
	}
	e.release(s, launched, err == nil)
	if err != nil {
		return nil, err
	}
	q.push(done)
	results := e.wrapResults(s, devices, done, byResult)
	if len(e.out) == 0 || host != nil && len(host.Recv) > 0 {
		if err := c.wait(ctx, "await", done); err != nil {
			_ = CloseAll(results...)
			return nil, pjrtc.Errorf(pjrtc.CodeOf(err), opExecute, "%w: %w", ErrLaunched, err)
		}
	}
	return results, nil
}

func (e *Executable) start(s *scratch, host *pjrtc.HostTransfers) (*pjrtc.Completion, error) {
	if host != nil { // never retried, since a callback may have run
		return e.client.api.ExecuteWithHost(&s.launch, s.handles, host)
	}
	done, err := e.client.api.Execute(&s.launch, s.handles)
	if err != nil && e.single && e.client.retryAfter(err) {
		return e.client.api.Execute(&s.launch, s.handles)
	}
	return done, err
}

func (e *Executable) startOnMesh(ctx context.Context, s *scratch, host *pjrtc.HostTransfers, l Launch) (*pjrtc.Completion, error) {
	c := e.client
	if c.cluster == nil || e.processes == nil {
		return e.startInOrder(s, host)
	}
	var done *pjrtc.Completion
	err := c.cluster.Admit(ctx, l, func() (err error) {
		done, err = e.startInOrder(s, host)
		return err
	})
	return done, err
}

func (e *Executable) startInOrder(s *scratch, host *pjrtc.HostTransfers) (*pjrtc.Completion, error) {
	e.client.meshLaunch.Lock()
	defer e.client.meshLaunch.Unlock()
	if s.launch.ID == 0 && e.processes != nil {
		s.launch.ID = e.nextLaunchID()
	}
	return e.start(s, host)
}

// wrapResults turns the handles that a launch wrote into buffers.
func (e *Executable) wrapResults(s *scratch, devices []*Device, done *pjrtc.Completion, byResult bool) []*Buffer {
	c, n := e.client, len(devices)*len(e.out)
	var results []*Buffer
	if e.blocked == len(e.out) && e.blockedBytes <= smallBytes {
		results = carve(&s.pointers, n, blockSize)
	} else {
		results = make([]*Buffer, n) // a shared slab would keep large buffers reachable
	}
	block := c.newBuffers(s, len(devices)*e.blocked, e.blockedBytes)
	handles := s.handles[len(s.handles)-n:]
	deviceStep, resultStep := len(e.out), 1
	if byResult {
		deviceStep, resultStep = 1, len(devices)
	}
	for d, device := range devices {
		for r, l := range e.out {
			var b *Buffer
			if l.shard.bytes < largeBytes {
				b, block = &block[0], block[1:]
			} else {
				b = &c.newBlock(s, 1)[0]
			}
			b.set(device, l.shard, handles[d*len(e.out)+r], done)
			results[d*deviceStep+r*resultStep] = b
		}
	}
	c.owner.liveBytes.Add(e.weight * int64(len(devices)))
	return results
}

// describeArgument names an argument in an error.
func (e *Executable) describeArgument(i int, d *Device) string {
	if e.single {
		return fmt.Sprintf("argument %d of %s", i, e.name)
	}
	return fmt.Sprintf("argument %d of %s on %s", i, e.name, d)
}

// mismatch explains why b cannot be argument i on device d.
func (e *Executable) mismatch(i int, d *Device, b *Buffer) error {
	what := e.describeArgument(i, d)
	switch {
	case b == nil || b.form == nil:
		return nilError(opExecute, what)
	case b.device.client != e.client:
		return invalid(opExecute, "%s belongs to another client", what)
	}
	if reason := e.client.misfit(b.form, e.in[i].shard); reason != "" {
		return invalid(opExecute, "%s %s", what, reason)
	}
	return invalid(opExecute, "%s must be on %s, but is on %s; move it with CopyToDevice", what, d, b.device)
}

// refusal explains why args[i], for device d, took no new user.
func (e *Executable) refusal(s *scratch, i int, d *Device, args []*Buffer) error {
	for j, other := range args {
		if j != i && other == args[i] && slices.Contains(s.held[:s.claims], other.cell) {
			return invalid(opExecute, "%s is the same buffer as argument %d, but a donated buffer may appear only once", e.describeArgument(i, d), j)
		}
	}
	return args[i].unusable(opExecute, e.describeArgument(i, d))
}
