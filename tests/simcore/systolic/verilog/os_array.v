// An output-stationary array with its own controller, written apart from the Python model.
// It prints every register after every clock edge. A register is a valid bit and 32 bits.

module os_pe (
    input clock, used, shift,
    input [32:0] west, north, sum_above,
    input clear_in,
    output reg [32:0] east = 0,
    output reg [32:0] south = 0,
    output reg [32:0] sum = 0,
    output reg clear = 0
);
  wire [31:0] addend = clear_in ? 32'd0 : sum[31:0];
  wire [31:0] total = addend + west[31:0] * north[31:0];

  always @(posedge clock) begin
    east <= used ? west : 33'd0;
    south <= used ? north : 33'd0;
    clear <= used & clear_in;
    if (shift) sum <= sum_above;
    else if (used & west[32]) sum <= {1'b1, total};
  end
endmodule

module top #(parameter R = 2, C = 2, M = 2, N = 2, K = 2, JOBS = 1, SHIFT = 0);
  reg [31:0] a[0:JOBS*M*K-1], b[0:K*N-1];
  reg clock = 0, shift = 0;
  integer job, m0, n0, step, cycle = 0;

  wire [32:0] across[0:R-1][0:C], down[0:R][0:C-1], sums[0:R][0:C-1];
  wire clears[0:R-1][0:C];

  genvar i, j;
  for (i = 0; i < R; i = i + 1) begin : left_edge
    wire live = m0 + i < M && step >= i && step - i < K;
    assign across[i][0] = live ? {1'b1, a[(job*M+m0+i)*K+step-i]} : 33'd0;
    assign clears[i][0] = live && step == i;
  end
  for (j = 0; j < C; j = j + 1) begin : top_edge
    wire live = n0 + j < N && step >= j && step - j < K;
    assign down[0][j] = live ? {1'b1, b[(step-j)*N+n0+j]} : 33'd0;
    assign sums[0][j] = 0;
  end
  for (i = 0; i < R; i = i + 1) begin : row
    for (j = 0; j < C; j = j + 1) begin : col
      os_pe pe (
          .clock(clock), .used(m0 + i < M && n0 + j < N), .shift(shift),
          .west(across[i][j]), .north(down[i][j]), .sum_above(sums[i][j]), .clear_in(clears[i][j]),
          .east(across[i][j+1]), .south(down[i+1][j]), .sum(sums[i+1][j]), .clear(clears[i][j+1])
      );
      always @(negedge clock)
        if (cycle > 0)
          $display("%0d %0d %0d %h %h %h %b", cycle, i, j, pe.east, pe.south, pe.sum, pe.clear);
    end
  end

  initial begin
    $readmemh("a.hex", a);
    $readmemh("b.hex", b);
    for (job = 0; job < JOBS; job = job + 1)
      for (n0 = 0; n0 < N; n0 = n0 + C)
        for (m0 = 0; m0 < M; m0 = m0 + R)
          for (step = 0; step < K + R + C - 2 + SHIFT * R; step = step + 1) begin
            shift = step >= K + R + C - 2;
            #1 clock = 1;
            cycle = cycle + 1;
            #1 clock = 0;
            #1;
          end
  end
endmodule
