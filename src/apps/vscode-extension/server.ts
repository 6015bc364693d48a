import { serve } from '../lsp/server.js';

serve();
