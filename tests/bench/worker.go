package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives/cluster"
	"github.com/pjrtgo/pjrtgo/plugins"
)

// workIfAsked never returns in a process that a run started as one of a job's.
func workIfAsked() {
	socket := os.Getenv(envSocket)
	if socket == "" {
		return
	}
	if err := work(context.Background(), socket); err != nil {
		fmt.Fprintln(os.Stderr, "worker:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

// work joins the job with one device, and answers requests until they end.
func work(ctx context.Context, socket string) (err error) {
	job, err := cluster.Join(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, job.Close()) }()
	plugin, err := plugins.Load("")
	if err != nil {
		return err
	}
	b, err := openBinding(ctx, plugin, 1, client.WithCluster(job))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return err
	}
	defer conn.Close()
	requests, t := bufio.NewReader(conn), new(trial)
	for {
		var q request
		if err := readLine(requests, &q); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		a := reply{Process: b.ProcessIndex()}
		switch {
		case q.Do == "prepare":
			t = &trial{w: *q.Workload, h: q.Workload.newHost()}
			if _, err = io.ReadFull(requests, t.h.in); err == nil {
				err = b.prepare(t)
			}
		case q.Do == "release":
			err = t.close()
		case q.Profile != "" && a.Process == 0:
			a.Took, err = t.profileHere(q.Steps, q.Profile)
		default:
			a.Took, err = t.run(q.Steps, q.Keep)
		}
		if err != nil {
			return err
		}
		err = json.NewEncoder(conn).Encode(a)
		for i := 0; err == nil && q.Keep && i < len(t.h.results); i++ {
			_, err = conn.Write(part(t.h.results[i], a.Process, b.ProcessCount()))
		}
		if err != nil {
			return err
		}
	}
}
