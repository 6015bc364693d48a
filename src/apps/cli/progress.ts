/** Shows `label 3/8` on a terminal's last line, and clears it when the count is full. */
export function progress(label: string): (done: number, total: number) => void {
  return (done, total) => {
    if (process.stderr.isTTY) process.stderr.write(`\r\u001b[K${done < total ? `${label} ${done}/${total}` : ''}`);
  };
}
