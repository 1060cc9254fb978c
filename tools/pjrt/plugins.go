package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/plugins/install"
)

func newPluginsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "plugins",
		Short: "List the plugins that can be found, without loading any",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return listPlugins(cmd.OutOrStdout(), cmd.ErrOrStderr(), asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.AddCommand(newPluginsInstallCommand(), newPluginsPathCommand())
	return cmd
}

// listedPlugin is a row of `pjrt plugins`.
type listedPlugin struct {
	Name     string `json:"name"`
	Path     string `json:"path"`
	Source   string `json:"source"`
	Default  bool   `json:"default"`  // it is used when none is named
	Shadowed bool   `json:"shadowed"` // an earlier row has its name
}

func listPlugins(stdout, stderr io.Writer, asJSON bool) error {
	locations, err := plugins.List()
	if err != nil {
		return err
	}
	chosen, err := plugins.Find("")
	if err != nil {
		fmt.Fprintf(stderr, "No default plugin: %v\n", err)
	}
	rows := []listedPlugin{}
	for i, l := range locations {
		shadowed := i > 0 && locations[i-1].Name == l.Name
		rows = append(rows, listedPlugin{l.Name, l.Path, l.Source, !shadowed && l.Path == chosen.Path, shadowed})
	}
	if chosen.Path != "" && !slices.ContainsFunc(rows, func(row listedPlugin) bool { return row.Default }) {
		rows = append(rows, listedPlugin{Name: chosen.Name, Path: chosen.Path, Source: chosen.Source, Default: true})
	}
	if asJSON {
		return printJSON(stdout, rows)
	}
	table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tFOUND BY\tPATH")
	for _, row := range rows {
		if row.Default {
			row.Name += " (default)"
		} else if row.Shadowed {
			row.Name += " (shadowed)"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", row.Name, row.Source, row.Path)
	}
	return table.Flush()
}

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

func newPluginsInstallCommand() *cobra.Command {
	var options install.Options
	cmd := &cobra.Command{
		Use:   "install NAME",
		Short: "Install a plugin into the user's cache, and print its path",
		Long: `Install a plugin into the user's cache, and print its path. If it is there already, this returns at once.

  cpu   is built against conda-forge's XLA (needs g++, and micromamba, mamba or conda)
  tpu   is the libtpu that your pip offers
  cuda  comes from conda-forge; without a GPU, only what it needs to compile

With --from, any plugin is installed from a wheel, an archive or a shared object.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Progress = cmd.ErrOrStderr()
			path, err := install.Install(cmd.Context(), args[0], options)
			if err != nil {
				return err
			}
			if found, err := plugins.Find(args[0]); err == nil && found.Source != plugins.SourceCache {
				fmt.Fprintf(cmd.ErrOrStderr(), "The name %s still means %s (found by %s). To use the installed one, set PJRT_NAMES_AND_LIBRARY_PATHS=%s:%s\n",
					found.Name, found.Path, found.Source, found.Name, path)
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), path)
			return err
		},
	}
	cmd.Flags().StringVar(&options.From, "from", "", "install this `FILE_OR_URL`: a wheel, a zip or tar archive, or a shared object")
	cmd.Flags().StringVar(&options.SHA256, "sha256", "", "the `CHECKSUM` of --from; a URL needs it")
	cmd.Flags().BoolVar(&options.Update, "update", false, "replace the installed plugin with the usual source's")
	cmd.MarkFlagsMutuallyExclusive("from", "update")
	return cmd
}

func newPluginsPathCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "path [NAME]",
		Short: "Print the path of a plugin's shared object, or of the default plugin's",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			location, err := plugins.Find(append(args, "")[0])
			if err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), location.Path)
			return err
		},
	}
}
