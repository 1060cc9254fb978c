package program

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pjrtgo/pjrtgo/sharding"
)

// meshes holds the sdy meshes that a program declares.
type meshes struct {
	declared map[string]string // by name: <["x"=2], device_ids=[1, 0]>
	main     *sharding.Mesh    // the largest that has axes; its ids are positions
	mainName string
	size     int // of main, or 0
}

func (m *meshes) add(name, text string) error {
	text = strings.TrimPrefix(text, "#sdy.mesh")
	mesh, err := sharding.ParseSDYMesh(text)
	if err != nil {
		return fmt.Errorf("the program's mesh @%s: %w", name, err)
	}
	if m.declared == nil {
		m.declared = map[string]string{}
	}
	m.declared[name] = text
	if hasAxes := strings.Contains(text, `"`); hasAxes && mesh.Size() > m.size {
		m.main, m.mainName, m.size = mesh, name, mesh.Size()
	}
	return nil
}

// addCarried adds the meshes of an xla.sdy.meshes attribute.
func (m *meshes) addCarried(text string) error {
	l := lexString(text)
	for _, e := range l.dict().entries {
		if err := m.add(e.name, l.text(e.value)); err != nil {
			return err
		}
	}
	return l.err
}

// unescapeCarried undoes the second round of escapes that older versions of XLA add.
func unescapeCarried(text string) string {
	if strings.Contains(text, `"`) && !strings.Contains(text, `\"`) {
		return text
	}
	return unescape([]byte(text))
}

// errNeedsGSPMD says that a request cannot be written into a program in the sdy dialect.
var errNeedsGSPMD = errors.New("the request cannot be written in sdy")

// write spells a sharding with the axes of the program's mesh, since Shardy propagates only within one mesh.
func (m *meshes) write(s *sharding.Sharding, rank int) (string, error) {
	if m.size != s.Mesh().Size() {
		return "", errNeedsGSPMD
	}
	devices, ids := s.Mesh().Devices(), m.main.Devices()
	for i, position := range ids {
		if int(position) >= len(devices) {
			return "", errNeedsGSPMD
		}
		ids[i] = devices[position]
	}
	mesh, err := sharding.NewMesh(ids, m.main.Axes()...)
	if err != nil {
		return "", err
	}
	if s, err = s.On(mesh); err != nil {
		return "", err
	}
	text, err := s.SDY(unescape([]byte(m.mainName)), rank)
	if err != nil || !strings.HasPrefix(text, "#sdy.sharding<@") {
		return "", errNeedsGSPMD
	}
	return text, nil
}

// sdySharding is the sharding of one value, with its mesh looked up.
type sdySharding struct {
	mesh string
	dims [][]string // the axes and sub-axes of each dimension, as they are spelled
	open []int      // the dimensions that the compiler may split further
}

// read returns the shardings in an attribute: one, or a list with one for each value.
func (m *meshes) read(text string) ([]sdySharding, error) {
	var all []sdySharding
	for l := lexString(text); ; {
		switch {
		case l.err != nil:
			return nil, fmt.Errorf("the program's sharding %s: %w", excerpt([]byte(text)), errors.Unwrap(l.err))
		case l.done():
			return all, nil
		case l.last.kind == '<' && (l.tok.kind == '@' || l.is("mesh")):
			all = append(all, m.readOne(l))
		default:
			l.next()
		}
	}
}

func (m *meshes) readOne(l *lexer) (s sdySharding) {
	if name := string(l.name(l.tok)); l.accept('@') {
		if s.mesh = m.declared[name]; s.mesh == "" {
			l.fail("there is no mesh @%s", name)
		}
	} else {
		l.next()
		s.mesh = l.text(l.skip().span)
	}
	l.expect(',', `","`)
	l.list("[]", func() {
		var axes []string
		l.list("{}", func() {
			if l.accept('?') {
				s.open = append(s.open, len(s.dims))
			} else {
				axes = append(axes, l.text(l.element()))
			}
		})
		l.accept(kindWord) // its priority
		s.dims = append(s.dims, axes)
	})
	for l.accept(',') {
		if !l.is("replicated") {
			l.fail("only Shardy handles %s axes; sum the value before it is annotated", l.text(l.tok.span))
		}
		l.next()
		l.next()
		l.skip()
	}
	l.expect('>', `">"`)
	return s
}

// free reports whether the sharding asks for nothing.
func (s sdySharding) free() bool {
	return len(s.open) > 0 && len(s.open) == len(s.dims) && len(slices.Concat(s.dims...)) == 0
}

// on returns the sharding with its dimensions closed.
func (s sdySharding) on(mesh *sharding.Mesh) (*sharding.Sharding, error) {
	dims := make([]string, len(s.dims))
	for i, axes := range s.dims {
		dims[i] = "{" + strings.Join(axes, ", ") + "}"
	}
	text := "<mesh" + s.mesh + ", [" + strings.Join(dims, ", ") + "]>"
	placed, err := sharding.ParseSDY(text, mesh)
	if err != nil {
		return nil, fmt.Errorf("the program's sharding %s: %w", excerpt([]byte(text)), err)
	}
	return placed, nil
}
