// A weight-stationary array with its own controller, written apart from the Python model.
// It prints every register after every clock edge. A register is a valid bit and 32 bits.

module ws_pe (
    input clock, used, preload, reached_above,
    input [32:0] west, sum_above, weight_above,
    output reg [32:0] east = 0,
    output reg [32:0] sum = 0,
    output reg [32:0] weight = 0,
    output reg reached = 0  // the preload has come down as far as this PE
);
  wire working = used & west[32];
  wire [31:0] total = sum_above[31:0] + west[31:0] * weight[31:0];

  always @(posedge clock) begin
    east <= used ? west : 33'd0;
    sum <= working ? {1'b1, total} : sum_above;
    reached <= preload & reached_above;
    if (preload & reached_above) weight <= weight_above;
  end
endmodule

module top #(parameter R = 2, C = 2, M = 2, N = 2, K = 2, JOBS = 1, KEEP = 0);
  reg [31:0] a[0:JOBS*M*K-1], b[0:K*N-1];
  reg clock = 0;
  integer job, k0, n0, cycle = 0;
  integer step;  // negative during the preload

  wire [32:0] across[0:R-1][0:C], sums[0:R][0:C-1], weights[0:R][0:C-1];
  wire reached[0:R][0:C-1];

  genvar i, j;
  for (i = 0; i < R; i = i + 1) begin : left_edge
    wire live = k0 + i < K && step >= i && step - i < M;
    assign across[i][0] = live ? {1'b1, a[(job*M+step-i)*K+k0+i]} : 33'd0;
  end
  for (j = 0; j < C; j = j + 1) begin : top_edge
    wire live = step < 0 && n0 + j < N && k0 - step - 1 < K;
    assign weights[0][j] = live ? {1'b1, b[(k0-step-1)*N+n0+j]} : 33'd0;
    assign sums[0][j] = 0;
    assign reached[0][j] = 1;
  end
  for (i = 0; i < R; i = i + 1) begin : row
    for (j = 0; j < C; j = j + 1) begin : col
      ws_pe pe (
          .clock(clock), .used(k0 + i < K && n0 + j < N), .preload(step < 0),
          .west(across[i][j]), .sum_above(sums[i][j]), .weight_above(weights[i][j]),
          .east(across[i][j+1]), .sum(sums[i+1][j]), .weight(weights[i+1][j]),
          .reached_above(reached[i][j]), .reached(reached[i+1][j])
      );
      always @(negedge clock)
        if (cycle > 0)
          $display("%0d %0d %0d %h %h %h %b", cycle, i, j, pe.east, pe.sum, pe.weight, pe.reached);
    end
  end

  task run_pass(input with_preload);
    for (step = with_preload ? -R : 0; step < M + R + C - 2; step = step + 1) begin
      #1 clock = 1;
      cycle = cycle + 1;
      #1 clock = 0;
      #1;
    end
  endtask

  initial begin
    $readmemh("a.hex", a);
    $readmemh("b.hex", b);
    if (KEEP)
      for (n0 = 0; n0 < N; n0 = n0 + C)
        for (k0 = 0; k0 < K; k0 = k0 + R)
          for (job = 0; job < JOBS; job = job + 1) run_pass(job == 0);
    else
      for (job = 0; job < JOBS; job = job + 1)
        for (n0 = 0; n0 < N; n0 = n0 + C)
          for (k0 = 0; k0 < K; k0 = k0 + R) run_pass(1);
  end
endmodule
