package main

import (
	"github.com/spf13/cobra"
)

// sharedFlags holds the flags that several commands take. A command declares
// one and registers the groups that it needs.
type sharedFlags struct {
	plugin      string
	devices     string
	mesh        string
	inShardings []string
}

// addPlugin registers --plugin.
func (f *sharedFlags) addPlugin(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.plugin, "plugin", "",
		"the plugin's `NAME_OR_PATH`, such as cpu, cuda or tpu (default: by the environment and the hardware)")
}

// addPlacement registers --devices, --mesh and --in-sharding.
func (f *sharedFlags) addPlacement(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.devices, "devices", "", "global device `IDS` to use, in the mesh's order, such as 7,5,6,4")
	cmd.Flags().StringVar(&f.mesh, "mesh", "",
		"the mesh's `AXES`, such as data=2,model=2 (over all runtime devices unless --devices is given)")
	cmd.Flags().StringArrayVar(&f.inShardings, "in-sharding", nil,
		"a parameter's `INDEX=SPEC`, with an axis or _ for each dimension, such as 0=data,_ (repeatable)")
}
