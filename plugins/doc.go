// Package plugins finds and loads PJRT plugins, and knows the client options that each
// kind takes. It downloads nothing: package install does that.
//
// With no plugin named, [Choose] takes the first of:
//
//  1. PJRT_DEVICE, a name in any letter case or a path;
//  2. a file listed in PJRT_PLUGIN_LIBRARY_PATH;
//  3. a name other than cpu, tpu and cuda in PJRT_NAMES_AND_LIBRARY_PATHS;
//  4. tpu if there is a chip, cuda if there is a usable GPU, and otherwise cpu.
//
// An accelerator whose plugin is missing or broken is an error, never a fall to the CPU.
// For a name, [Find] then takes the first of:
//
//  1. its entry in PJRT_NAMES_AND_LIBRARY_PATHS;
//  2. for tpu, TPU_LIBRARY_PATH;
//  3. the files and folders of PJRT_PLUGIN_LIBRARY_PATH;
//  4. an installed Python package;
//  5. what "pjrt plugins install" put in the user's cache.
package plugins

// The plugins that this package knows by name.
const (
	CPU  = "cpu"
	TPU  = "tpu"
	CUDA = "cuda"
)
