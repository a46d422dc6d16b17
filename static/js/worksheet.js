// Prints worksheets, and saves a student's answers as a text file. Nothing is sent to the server.

const tidy = (element) => element.textContent.trim().replace(/\s+/g, " ");

function answersOf(sheet) {
  const typed = new FormData(sheet);
  const lines = [tidy(sheet.querySelector("h2")), `Name: ${typed.get("student")}`, location.href];
  for (const section of sheet.querySelectorAll(":scope > section")) {
    lines.push("", tidy(section.querySelector("h3")));
    for (const prompt of section.querySelectorAll(".items p[id]")) {
      lines.push(tidy(prompt), `   ${typed.get(prompt.id)?.trim() || "(no answer)"}`);
    }
  }
  return lines.join("\n") + "\n";
}

for (const sheet of document.querySelectorAll(".paper")) {
  sheet.addEventListener("submit", (event) => {
    event.preventDefault();
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([answersOf(sheet)], { type: "text/plain;charset=utf-8" }));
    link.download = `answers-variant-${sheet.dataset.variant}.txt`;
    link.click();
  });
  // Enter in a field would otherwise download a half-filled sheet.
  sheet.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input") && event.preventDefault());
}

// A still picture cannot be scrolled, so its lists open at the line that matters.
for (const item of document.querySelectorAll(".still [data-in-view]")) {
  item.parentElement.scrollTop = item.offsetTop - item.parentElement.clientHeight * 0.4;
}

document.getElementById("print").addEventListener("click", () => print());
