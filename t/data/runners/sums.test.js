describe("sums", () => {
  it("never overflows", () => {});
  it("adds", () => {});
  it.skip("off", () => {});
  describe("of many", () => {
    it("keeps #1 first", () => {});
  });
});
