package client

import "github.com/pjrtgo/pjrtgo/pjrtc"

// Cost is the compiler's estimate of one device's work in one execution. A loop's
// body counts once.
type Cost struct {
	Flops           float64
	Transcendentals float64
	BytesAccessed   float64
	// Properties holds every figure under the plugin's own name, those above too.
	Properties map[string]float64
}

// Cost returns the compiler's estimate of the program's work.
func (p *Compiled) Cost() (Cost, error) {
	if err := p.enter("analyze the cost"); err != nil {
		return Cost{}, err
	}
	defer p.exit()
	args := pjrtc.ExecutableGetCostAnalysisArgs{Executable: p.handle}
	if err := p.target.api.ExecutableGetCostAnalysis(&args); err != nil {
		return Cost{}, err
	}
	all := map[string]float64{}
	for _, v := range pjrtc.DecodeValues(args.Properties, args.NumProperties) {
		switch v.Type {
		case pjrtc.NamedValueFloat:
			all[v.Name] = float64(v.Float)
		case pjrtc.NamedValueInt64:
			all[v.Name] = float64(v.Int)
		}
	}
	return Cost{Flops: all["flops"], Transcendentals: all["transcendentals"], BytesAccessed: all["bytes accessed"], Properties: all}, nil
}

// MemoryUse is what one execution needs of one kind of memory, in bytes.
type MemoryUse struct {
	Code        int64
	Arguments   int64
	Results     int64
	Aliased     int64 // counted in both Arguments and Results, but shared on donation
	Temporaries int64
}

// Total returns the bytes needed at once if every donatable argument is donated.
func (u MemoryUse) Total() int64 { return u.Code + u.Arguments + u.Results - u.Aliased + u.Temporaries }

// CompiledMemoryStats is the memory that the compiler planned for each device.
type CompiledMemoryStats struct {
	Device MemoryUse // in the device's default memory
	Host   MemoryUse // offloaded to the host
}

// MemoryStats returns the memory that one execution needs on each device.
func (p *Compiled) MemoryStats() (CompiledMemoryStats, error) {
	if err := p.enter("get memory statistics"); err != nil {
		return CompiledMemoryStats{}, err
	}
	defer p.exit()
	s := pjrtc.ExecutableGetCompiledMemoryStatsArgs{Executable: p.handle}
	if err := p.target.api.ExecutableGetCompiledMemoryStats(&s); err != nil {
		return CompiledMemoryStats{}, err
	}
	return CompiledMemoryStats{
		Device: MemoryUse{s.GeneratedCodeSizeInBytes, s.ArgumentSizeInBytes, s.OutputSizeInBytes, s.AliasSizeInBytes, s.TempSizeInBytes},
		Host:   MemoryUse{s.HostGeneratedCodeSizeInBytes, s.HostArgumentSizeInBytes, s.HostOutputSizeInBytes, s.HostAliasSizeInBytes, s.HostTempSizeInBytes},
	}, nil
}

// OptimizedProgram returns the program as the compiler left it, and the plugin's
// name for its format. XLA's is "hlo_with_config", an xla.HloModuleProtoWithConfig.
func (p *Compiled) OptimizedProgram() (code []byte, format string, err error) {
	if err := p.enter("get the optimized program"); err != nil {
		return nil, "", err
	}
	defer p.exit()
	return p.optimized()
}
