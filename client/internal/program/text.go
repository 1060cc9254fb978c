package program

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pjrtgo/pjrtgo/sharding"
)

func parseText(code []byte) (*Program, error) {
	src, err := decodeText(code)
	if err != nil {
		return nil, err
	}
	p := &Program{format: Text, code: src}
	o, err := readOutline(src, &p.marks)
	if err != nil {
		if isBinary(src) {
			err = notAProgram(src)
		}
		return nil, err
	}
	if inlined, err := o.inlineResources(src); err != nil {
		return nil, err
	} else if inlined != nil {
		return parseText(inlined)
	}
	var errs [5]error
	p.replicas, errs[0] = o.count(src, attrReplicas)
	p.partitions, errs[1] = o.count(src, attrPartitions)
	if o.versioned {
		// VHLO is bytecode spelled out, and is taken as it is.
		p.marks = marks{sdy: p.marks.sdy, carried: p.marks.carried, unread: true, donors: true}
	} else {
		p.text = o
		p.parameters, errs[2] = p.readPorts("parameter", o.main.parameters)
		p.results, errs[3] = p.readPorts("result", o.main.results)
		errs[4] = p.readMeshes()
	}
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Program) readPorts(role string, slots []slot) ([]port, error) {
	ports := make([]port, len(slots))
	for i, s := range slots {
		shape, err := p.text.shapeOf(p.code, s.typ)
		if err != nil {
			return nil, fmt.Errorf("%s %d of @%s is %s: %w", role, i, p.text.main.name, excerpt(p.code[s.typ.start:s.typ.end]), err)
		}
		ports[i] = port{shape: shape, sdy: p.sdyAttribute(s.attributes)}
		for _, e := range s.attributes.entries {
			switch e.name {
			case attrGSPMD:
				ports[i].gspmd = new(p.stringValue(e.value))
			case attrDonor, attrAlias:
				ports[i].donor = true
			}
		}
	}
	return ports, nil
}

func (p *Program) readMeshes() error {
	for _, m := range p.text.meshes {
		if err := p.meshes.add(m.name, p.value(m.value)); err != nil {
			return err
		}
	}
	return p.meshes.addCarried(p.carried(p.text.attributes, carriedMeshes))
}

// value returns the text of an attribute or type, or of the one that it is an alias of.
func (p *Program) value(s span) string {
	s = p.text.resolve(p.code, s)
	return string(p.code[s.start:s.end])
}

func (p *Program) stringValue(s span) string {
	l := lex(p.code, p.text.resolve(p.code, s))
	return unescape(l.name(l.tok))
}

// frontend returns the frontend attributes within a dictionary.
func (p *Program) frontend(d dict) dict {
	value, ok := d.get(attrFrontend)
	if !ok {
		return dict{}
	}
	return lex(p.code, p.text.resolve(p.code, value)).dict()
}

// carried returns the sdy text that a frontend attribute carries, or "".
func (p *Program) carried(d dict, key string) string {
	value, ok := p.frontend(d).get(key)
	if !ok {
		return ""
	}
	return unescapeCarried(p.stringValue(value))
}

// sdyAttribute returns the sdy sharding in a dictionary, in either form, or "".
func (p *Program) sdyAttribute(d dict) string {
	if value, ok := d.get(attrSDY); ok {
		return p.value(value)
	}
	return p.carried(d, carriedSharding)
}

// editText returns the text with a plan's changes. Lines keep their numbers,
// unless a dictionary that changes spans several.
func (p *Program) editText(plan *plan) ([]byte, error) {
	main := p.text.main
	var edits []edit
	if main.name != "main" {
		name := "@main"
		if main.generic {
			name = `"main"`
		}
		edits = append(edits, edit{main.nameToken.span, name})
	}
	if plan.old {
		edits = append(edits, p.text.olderSpellings(p.code)...)
	}
	if value, ok := p.text.attributes.get(attrPartitions); ok && p.partitions != plan.partitions {
		edits = append(edits, edit{value, fmt.Sprintf("%d : i32", plan.partitions)})
	}
	parameters, err := p.editSlots(plan, plan.parameters, main.parameters, p.parameters, "arg_attrs")
	if err != nil {
		return nil, err
	}
	results, err := p.editSlots(plan, plan.results, main.results, p.results, "res_attrs")
	if err != nil {
		return nil, err
	}
	if main.bareResult && len(results) > 0 {
		typ := main.results[0].typ
		results = []edit{{typ, "(" + p.value(typ) + results[0].text + ")"}}
	}
	return applyEdits(p.code, append(append(edits, parameters...), results...)), nil
}

// editSlots writes the changes to the parameters or to the results, which generic syntax lists under key.
func (p *Program) editSlots(plan *plan, changes []change, slots []slot, ports []port, key string) ([]edit, error) {
	var edits []edit
	all := make([]string, len(slots))
	for i, c := range changes {
		var drop, add []string
		if c.replace {
			drop = []string{attrGSPMD, attrSDY}
		}
		if c.sharding != nil {
			attribute, err := p.shardingAttribute(c.sharding, len(ports[i].shape.Dims), plan.shardy)
			if err != nil {
				return nil, err
			}
			add = append(add, attribute)
		}
		if c.donate {
			add = append(add, attrDonor+" = true")
		}
		d := slots[i].attributes
		all[i] = d.render(p.code, drop, add...)
		switch {
		case c == change{}:
		case d.empty():
			edits = append(edits, edit{span{slots[i].typ.end, slots[i].typ.end}, " " + all[i]})
		default:
			edits = append(edits, edit{d.span, all[i]})
		}
	}
	main := p.text.main
	if !main.generic || len(edits) == 0 {
		return edits, nil
	}
	list := "[" + strings.Join(all, ", ") + "]"
	if value, ok := main.attributes.get(key); ok {
		return []edit{{value, list}}, nil
	}
	typ, _ := main.attributes.get("function_type")
	return []edit{{span{typ.end, typ.end}, ", " + key + " = " + list}}, nil
}

func (p *Program) shardingAttribute(s *sharding.Sharding, rank int, shardy bool) (string, error) {
	if !shardy {
		return gspmdAttribute(s.HLO()), nil
	}
	text, err := p.meshes.write(s, rank)
	return attrSDY + " = " + text, err
}

func gspmdAttribute(hlo string) string { return attrGSPMD + ` = "` + hlo + `"` }
