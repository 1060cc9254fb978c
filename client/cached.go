package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/pjrtgo/pjrtgo/client/internal/cache"
	"github.com/pjrtgo/pjrtgo/client/internal/program"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// An entry of the compile cache is a line of JSON and the plugin's own bytes. The
// JSON is a [program.Compiled], which takes the plugin a fifth of a load to tell.
// Its fields are in the key, so that a release with other fields has other entries.
var entryFields = fmt.Sprintf("%+v", program.Compiled{Results: make([]program.Value, 1)})

func (t *target) cacheKey(p *plan) (cache.Key, error) {
	attributes, err := t.api.Attributes()
	identity := fmt.Sprintf("%q", []string{
		t.platform, t.version, t.kind, t.build, fmt.Sprint(attributes), fmt.Sprint(t.features()),
		compilerEnvironment(), currentCompilerEnvironment(), p.prepared.Format, entryFields,
	})
	return cache.NewKey([]byte(identity), p.prepared.Code, p.options), err
}

func (c *Client) compileCached(ctx context.Context, p *plan) (*Executable, error) {
	if c.cache == nil {
		return c.compile(p)
	}
	key, err := c.target.cacheKey(p)
	if err != nil {
		return nil, err
	}
	unlock, err := c.cache.Lock(ctx, key)
	if err != nil {
		return nil, pjrtc.ContextError(ctx, opCompile)
	}
	defer unlock()
	if e := c.loadCached(key, p); e != nil {
		return e, nil
	}
	e, err := c.compile(p)
	if err != nil {
		return nil, err
	}
	code, codeErr := e.serializeCode()
	facts, factsErr := json.Marshal(e.facts)
	if err = errors.Join(codeErr, factsErr); err == nil {
		err = c.cache.Put(key, slices.Concat(facts, []byte("\n"), code))
	}
	if err != nil {
		c.logger.Warn("could not write to the compile cache", "program", e.name, "error", err)
	}
	return e, nil
}

func (c *Client) loadCached(key cache.Key, p *plan) *Executable {
	payload, found := c.cache.Get(key)
	if !found {
		return nil
	}
	facts, code, _ := bytes.Cut(payload, []byte("\n"))
	known := *p
	var e *Executable
	err := json.Unmarshal(facts, &known.facts)
	if err == nil {
		e, err = c.load(code, &known)
	}
	if err != nil {
		c.logger.Warn("could not use an entry of the compile cache; compiling instead", "error", err)
		return nil
	}
	c.logger.Debug("loaded from the compile cache", "program", e.name)
	return e
}
